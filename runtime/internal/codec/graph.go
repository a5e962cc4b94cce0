package codec

import (
	"cmp"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphs"
	"github.com/gcfgen/gcfgen/runtime/internal/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
	"github.com/gcfgen/gcfgen/runtime/internal/source"
	"github.com/gcfgen/gcfgen/runtime/internal/writer"
)

// decodeGraph reads a payload in the graph profile.
func decodeGraph(in *source.Text, c *config.Config, to Target) *fault.Error {
	g := graphs.New(c)
	defer graphs.Release(g)
	var err *fault.Error
	commit := func() {}
	if to.Receiver != nil {
		commit, err = to.Receiver.Parse(g, in)
	} else {
		err = graphs.Parse(g, in, nil)
	}
	if !usable(in, err) {
		return err
	}
	if to.Graph == nil {
		err = cmp.Or(decodeAsValue(g, c, to.Value), err)
	} else {
		to.Graph(g)
		err = cmp.Or(graphs.Err(g), err)
	}
	if err == nil && !in.Cut {
		commit()
	}
	return err
}

// The form of a graph as a plain value, with the names of the format's conformance fixtures.
var (
	graphShape  = shape.Shape{Names: []string{"tool", "tokenBudget", "tokensUsed", "packRoot", "symbols", "edges"}}
	symbolShape = shape.Shape{Names: []string{"qualifiedName", "kind", "score", "provenance", "distance"}}
	edgeShape   = shape.Shape{Names: []string{"source", "target", "edgeType", "status"}}
)

// decodeAsValue gives a graph to a target that has no graph roles, by way of the generic profile.
func decodeAsValue(g *graphs.Graph, c *config.Config, decode func(*reader.Reader)) *fault.Error {
	// The limits on input have been applied to the payload that the caller gave.
	inner := *config.Default
	inner.MaxInput, inner.MaxLine, inner.MaxOutput = c.MaxOutput, c.MaxOutput, c.MaxOutput
	inner.DisallowUnknown, inner.Lenient = c.DisallowUnknown, c.Lenient
	w := writer.New(&inner)
	writeGraph(w, g)
	data, _ := w.Finish(nil)
	if data == nil {
		return c.OutputError()
	}
	var in source.Text
	err := in.Open(data, &inner)
	if err == nil {
		err = DecodeText(&in, &inner, decode)
	}
	if err != nil {
		fault.Detach(err, "reading a graph into a type without graph tags")
	}
	return err
}

// writeGraph needs no check of Object and Array, which under the default depth cannot fail.
func writeGraph(w *writer.Writer, g *graphs.Graph) {
	w.Object(&graphShape)
	w.String(g.Tool)
	w.Int(int64(g.Budget))
	w.Int(int64(g.Tokens))
	w.String(g.PackRoot)
	w.Array()
	for _, s := range g.Symbols {
		w.Object(&symbolShape)
		w.String(s.Name)
		w.String(s.Kind)
		w.Float64(s.Score)
		w.String(s.Provenance)
		w.Int(int64(s.Distance))
		w.End()
	}
	w.End()
	w.Array()
	for _, e := range g.Edges {
		w.Object(&edgeShape)
		w.String(e.Source)
		w.String(e.Target)
		w.String(e.Type)
		w.String(e.Status)
		w.End()
	}
	w.End()
	w.End()
}
