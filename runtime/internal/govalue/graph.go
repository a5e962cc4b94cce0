package govalue

import (
	"cmp"
	"reflect"

	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/pool"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// copier copies the values of a graph type to and from a Graph.
type copier struct {
	header         slots
	symbols, edges list
	lacks          []tag.Role
	refusal        *fault.Error
}

var copiers pool.Memo[reflect.Type, *copier]

// newCopier returns nil if t is no graph.
func newCopier(t reflect.Type) *copier {
	var src roleSource
	g := roles.GraphOf[reflect.Type](&src, t)
	if g == nil {
		return nil
	}
	c := &copier{header: slotsOf(g.Part), lacks: g.Lacks, refusal: cmp.Or(src.err, firstFault(t, g.Faults))}
	for _, l := range g.Lists {
		c.refusal = cmp.Or(c.refusal, firstFault(l.Item.Type, l.Item.Faults))
		to := &c.symbols
		if l.Field.Role == tag.Edges {
			to = &c.edges
		}
		to.location, to.slice = locate(t, l.Field.Index)
		to.role, to.item, to.slots = l.Field.Role, l.Item.Type, slotsOf(l.Item)
		to.size, to.pointers = to.slice.Elem().Size(), l.Pointers
	}
	return c
}

// ToGraph copies the graph that v points to into g, whether or not it has generated code.
func ToGraph(g *graphwire.Graph, v any) { copyAny(g, v, (*copier).toGraph) }

// FromGraph is the reverse of ToGraph.
func FromGraph(g *graphwire.Graph, v any) { copyAny(g, v, (*copier).fromGraph) }

func copyAny(g *graphwire.Graph, v any, direction func(*copier, *graphwire.Graph, rawmem.Address)) {
	p := reflect.ValueOf(v)
	switch c := copiers.Get(p.Type().Elem(), newCopier); {
	case c == nil:
		graphwire.Fail(g, unfit("%v is not a graph in this build; run go generate", p.Type().Elem()))
	case c.refusal != nil:
		graphwire.Fail(g, fresh(c.refusal))
	default:
		direction(c, g, p.UnsafePointer())
	}
}

func (c *copier) toGraph(g *graphwire.Graph, p rawmem.Address) {
	firstSymbol, symbols := c.symbols.elements(p)
	firstEdge, edges := c.edges.elements(p)
	g.Resize(symbols, edges)
	c.header.toGraph(g, rawmem.AddressOf(g), p)
	listToGraph(g, g.Symbols, &c.symbols, firstSymbol)
	listToGraph(g, g.Edges, &c.edges, firstEdge)
}

func (c *copier) fromGraph(g *graphwire.Graph, p rawmem.Address) {
	g.Skip(c.lacks...)
	c.header.fromGraph(g, rawmem.AddressOf(g), p)
	listFromGraph(g, g.Symbols, &c.symbols, p)
	listFromGraph(g, g.Edges, &c.edges, p)
}

// list is the field for symbols or edges. It is zero if the type has none.
type list struct {
	location
	role        tag.Role
	slice, item reflect.Type
	size        uintptr // of an element
	pointers    bool
	slots       slots
}

// elements returns the first element and the length of the slice in the graph at p.
func (l *list) elements(p rawmem.Address) (rawmem.Address, int) {
	if at := l.find(p); at != nil && l.slice != nil {
		return rawmem.Slice(at)
	}
	return nil, 0
}

func listToGraph[E any](g *graphwire.Graph, items []E, l *list, first rawmem.Address) {
	for i := range items {
		at := rawmem.Element(first, i, l.size)
		if l.pointers {
			at = *rawmem.As[rawmem.Address](at)
		}
		if at == nil {
			g.NilItem(string(l.role), i)
			return
		}
		l.slots.toGraph(g, rawmem.AddressOf(&items[i]), at)
	}
}

func listFromGraph[E any](g *graphwire.Graph, items []E, l *list, p rawmem.Address) {
	if l.slice == nil {
		return
	}
	first := resize(valueAt(l.slice, l.reach(p)), len(items))
	for i := range items {
		at := rawmem.Element(first, i, l.size)
		if l.pointers {
			at = allocate(l.item, at)
		}
		l.slots.fromGraph(g, rawmem.AddressOf(&items[i]), at)
	}
}

// slot pairs a field that has a role with its counterpart in a Graph, a Symbol or an Edge.
type slot struct {
	location
	counterpart uintptr
	kind        *scalarKind
}

type slots []slot

func slotsOf(part roles.Part[reflect.Type]) slots {
	all := make(slots, len(part.Fields))
	for i, f := range part.Fields {
		counterpart, _ := holders[f.Role.Owner()].FieldByName(f.Counterpart())
		at, t := locate(part.Type, f.Index)
		all[i] = slot{at, counterpart.Offset, scalarOf(t.Kind())}
	}
	return all
}

var holders = map[tag.Owner]reflect.Type{
	tag.Graph:  reflect.TypeFor[graphwire.Graph](),
	tag.Symbol: reflect.TypeFor[graphwire.Symbol](),
	tag.Edge:   reflect.TypeFor[graphwire.Edge](),
}

// toGraph copies from the user's struct at p to holder, which is g or one of its items.
func (s slots) toGraph(g *graphwire.Graph, holder, p rawmem.Address) {
	for i := range s {
		if at := s[i].find(p); at != nil {
			s[i].kind.toGraph(g, rawmem.Field(holder, s[i].counterpart), at)
		}
	}
}

func (s slots) fromGraph(g *graphwire.Graph, holder, p rawmem.Address) {
	for i := range s {
		s[i].kind.fromGraph(g, s[i].reach(p), rawmem.Field(holder, s[i].counterpart))
	}
}
