package govalue

import (
	"cmp"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// decodeGraph reads a payload in the graph profile.
func decodeGraph(in *textio.Text, c *config.Config, to Target) *fault.Error {
	g := graphwire.New(c)
	defer graphwire.Release(g)
	var err *fault.Error
	commit := func() {}
	if to.Receiver != nil {
		commit, err = to.Receiver.Parse(g, in)
	} else {
		err = graphwire.Parse(g, in, nil)
	}
	if !usable(in, err) {
		return err
	}
	if to.Graph == nil {
		err = cmp.Or(decodeAsValue(g, in, c, to.Value), err)
	} else {
		to.Graph(g)
		err = cmp.Or(graphwire.Err(g), err)
	}
	if err == nil && !in.Truncated {
		commit()
	}
	return err
}

// decodeAsValue gives a graph to a target that has no graph roles.
func decodeAsValue(g *graphwire.Graph, in *textio.Text, c *config.Config, decode func(*reader.Reader)) *fault.Error {
	own := *c
	own.OwnText = true
	r := reader.New(&own)
	doc := reader.Parser(r)
	doc.Build(c, in.End, func(b *parser.Builder) parser.Value { return graphValue(b, g) })
	reader.Seek(r, doc.Root)
	decode(r)
	err := reader.Result(r)
	reader.Release(r)
	return fault.Detach(err, "reading a graph into a type without graph tags")
}

// graphValue returns a graph as graph.Payload would be in the generic profile. That type's generated
// code depends on this package and so cannot serve here; a test beside it holds the two equal.
func graphValue(b *parser.Builder, g *graphwire.Graph) parser.Value {
	symbol := b.NameList("qualifiedName", "kind", "score", "provenance", "distance")
	symbols := b.Array(len(g.Symbols), func(i int) parser.Value {
		s := &g.Symbols[i]
		return b.Object(symbol, b.String(s.Name), b.String(s.Kind), b.Float(s.Score), b.String(s.Provenance), b.Int(s.Distance))
	})
	edge := b.NameList("source", "target", "edgeType", "status")
	edges := b.Array(len(g.Edges), func(i int) parser.Value {
		e := &g.Edges[i]
		return b.Object(edge, b.String(e.Source), b.String(e.Target), b.String(e.Type), b.String(e.Status))
	})
	root := b.NameList("tool", "tokenBudget", "tokensUsed", "packRoot", "symbols", "edges")
	return b.Object(root, b.String(g.Tool), b.Int(g.Budget), b.Int(g.Tokens), b.String(g.PackRoot), symbols, edges)
}
