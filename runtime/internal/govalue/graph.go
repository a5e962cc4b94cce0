package govalue

import (
	"cmp"
	"reflect"

	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// A graph type is copied to and from a graphwire.Graph, which is all that the graph profile knows.

// copier does that by reflection.
type copier struct {
	links   []link // nil if the type is no graph
	lacks   []tag.Role
	refusal *fault.Error // if it is not nil, the links are those of the sound fields
}

// link joins a user's field that has a role to its counterpart in a Graph, a Symbol or an Edge.
type link struct {
	role             tag.Role
	own, counterpart location
	items            []link // for the symbols and the edges, those of an item
}

var copiers memory.Memo[reflect.Type, copier]

func newCopier(t reflect.Type) copier {
	src := structSource{dialect: tag.Built}
	g := roles.GraphOf[reflect.Type](&src, t)
	if g == nil {
		return copier{refusal: unfit("%v is not a graph in this build; run go generate", t)}
	}
	src.report(t, g.Faults...)
	links := linksOf(t, reflect.TypeFor[graphwire.Graph](), g.Fields...)
	for _, l := range g.Lists {
		list := linksOf(t, reflect.TypeFor[graphwire.Graph](), l.Field)[0]
		list.items = linksOf(l.Item.Type, list.counterpart.typ.Elem(), l.Item.Fields...)
		links = append(links, list)
		src.report(l.Item.Type, l.Item.Faults...)
	}
	return copier{links, g.Lacks, src.err}
}

// linksOf joins some fields of the struct own to their counterparts in the struct neutral.
func linksOf(own, neutral reflect.Type, fields ...roles.Field[reflect.Type]) []link {
	links := make([]link, len(fields))
	for i, f := range fields {
		counterpart, _ := neutral.FieldByName(f.Counterpart())
		links[i] = link{role: f.Role, own: locate(own, f.Index), counterpart: locate(neutral, counterpart.Index)}
	}
	return links
}

// ToGraph copies the graph that v points to into g, whether or not it has generated code.
func ToGraph(g *graphwire.Graph, v any) {
	copiers.Get(reflect.TypeOf(v).Elem(), newCopier).toGraph(g, reflect.ValueOf(v).UnsafePointer())
}

// FromGraph is the reverse of ToGraph.
func FromGraph(g *graphwire.Graph, v any) {
	copiers.Get(reflect.TypeOf(v).Elem(), newCopier).fromGraph(g, reflect.ValueOf(v).UnsafePointer())
}

func (c copier) toGraph(g *graphwire.Graph, p memory.Address) {
	graphwire.Fail(g, fresh(c.refusal))
	copyFields(g, c.links, p, memory.AddressOf(g), false)
}

func (c copier) fromGraph(g *graphwire.Graph, p memory.Address) {
	graphwire.Fail(g, fresh(c.refusal))
	g.Skip(c.lacks...)
	copyFields(g, c.links, memory.AddressOf(g), p, true)
}

// copyFields copies from a user's struct to its counterpart, or the other way if back is set.
func copyFields(g *graphwire.Graph, links []link, source, target memory.Address, back bool) {
	for i := range links {
		from, to := &links[i].own, &links[i].counterpart
		if back {
			from, to = to, from
		}
		switch at := from.find(source); {
		case at == nil:
		case to.typ.Kind() == reflect.String:
			*memory.As[string](to.reach(target)) = *memory.As[string](at)
		default:
			links[i].copy(g, valueAt(from.typ, at), valueAt(to.typ, to.reach(target)), back)
		}
	}
}

// copy copies a list or a number. One that does not fit is an error of g.
func (l *link) copy(g *graphwire.Graph, from, to reflect.Value, back bool) {
	switch to.Kind() {
	case reflect.Slice:
		first, elem := resize(to, from.Len()), to.Type().Elem()
		for i := range from.Len() {
			item := reflect.Indirect(from.Index(i))
			if !item.IsValid() {
				g.NilItem(string(l.role), i)
				return
			}
			copyFields(g, l.items, addressOf(item), allocateAll(elem, memory.Element(first, i, elem.Size())), back)
		}
	case reflect.Float32:
		graphwire.SetFloat(g, memory.As[float32](addressOf(to)), from.Float())
	case reflect.Float64:
		to.SetFloat(from.Float())
	default:
		if digits, _ := appendQuoted(make([]byte, 0, 20), from); !setNumber(to, string(digits)) {
			graphwire.Fail(g, graphwire.RangeError(string(digits), to.Kind()))
		}
	}
}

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
