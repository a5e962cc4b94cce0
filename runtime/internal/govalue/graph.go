package govalue

import (
	"cmp"
	"reflect"

	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// copier copies the values of a graph type to and from a Graph.
type copier struct {
	*roles.Graph[reflect.Type]
	header  rolePairs
	items   []rolePairs // for each of Lists
	refusal *fault.Error
}

var copiers memory.Memo[reflect.Type, copier]

// newCopier leaves the Graph nil if t is no graph.
func newCopier(t reflect.Type) copier {
	var src roleSource
	g := roles.GraphOf[reflect.Type](&src, t)
	if g == nil {
		return copier{}
	}
	c := copier{Graph: g, header: pairRoles(g.Part, reflect.TypeFor[graphwire.Graph]()), refusal: cmp.Or(src.err, firstFault(t, g.Faults))}
	for _, l := range g.Lists {
		c.items = append(c.items, pairRoles(l.Item, itemsOf(new(graphwire.Graph), l.Field.Role).Type().Elem()))
		c.refusal = cmp.Or(c.refusal, firstFault(l.Item.Type, l.Item.Faults))
	}
	return c
}

// ToGraph copies the graph that v points to into g, whether or not it has generated code.
func ToGraph(g *graphwire.Graph, v any) { copyAny(g, v, copier.toGraph) }

// FromGraph is the reverse of ToGraph.
func FromGraph(g *graphwire.Graph, v any) { copyAny(g, v, copier.fromGraph) }

func copyAny(g *graphwire.Graph, v any, direction func(copier, *graphwire.Graph, memory.Address)) {
	p := reflect.ValueOf(v)
	switch c := copiers.Get(p.Type().Elem(), newCopier); {
	case c.Graph == nil:
		graphwire.Fail(g, unfit("%v is not a graph in this build; run go generate", p.Type().Elem()))
	case c.refusal != nil:
		graphwire.Fail(g, fresh(c.refusal))
	default:
		direction(c, g, p.UnsafePointer())
	}
}

func (c copier) toGraph(g *graphwire.Graph, p memory.Address) {
	v := valueAt(c.Type, p)
	var lists [2]reflect.Value
	var lengths [2]int
	for i, l := range c.Lists {
		if list, err := v.FieldByIndexErr(l.Field.Index); err == nil {
			lists[i], lengths[i] = list, list.Len()
		}
	}
	g.Resize(lengths[0], lengths[1])
	c.header.toGraph(g, reflect.ValueOf(g).Elem(), v)
	for i, l := range c.Lists {
		items := itemsOf(g, l.Field.Role)
		for j := range lengths[i] {
			item := reflect.Indirect(lists[i].Index(j))
			if !item.IsValid() {
				g.NilItem(string(l.Field.Role), j)
				return
			}
			c.items[i].toGraph(g, items.Index(j), item)
		}
	}
}

func (c copier) fromGraph(g *graphwire.Graph, p memory.Address) {
	g.Skip(c.Lacks...)
	c.header.fromGraph(g, reflect.ValueOf(g).Elem(), p)
	for i, l := range c.Lists {
		items := itemsOf(g, l.Field.Role)
		first := resize(Field(valueAt(c.Type, p), l.Field.Index), items.Len())
		for j := range items.Len() {
			at := memory.Element(first, j, l.Field.Type.Elem().Size())
			if l.Pointers {
				at = allocate(l.Item.Type, at)
			}
			c.items[i].fromGraph(g, items.Index(j), at)
		}
	}
}

func itemsOf(g *graphwire.Graph, role tag.Role) reflect.Value {
	if role == tag.Edges {
		return reflect.ValueOf(&g.Edges).Elem()
	}
	return reflect.ValueOf(&g.Symbols).Elem()
}

// rolePair is a user's field that has a role, and the index of its counterpart in a Graph, a Symbol or an Edge.
type rolePair struct {
	roles.Field[reflect.Type]
	location
	counterpart []int
}

type rolePairs []rolePair

func pairRoles(part roles.Part[reflect.Type], holder reflect.Type) (pairs rolePairs) {
	for _, f := range part.Fields {
		counterpart, _ := holder.FieldByName(f.Counterpart())
		at, _ := locate(part.Type, f.Index)
		pairs = append(pairs, rolePair{f, at, counterpart.Index})
	}
	return pairs
}

// toGraph copies from the user's struct v to holder, which is g or one of its items.
func (pairs rolePairs) toGraph(g *graphwire.Graph, holder, v reflect.Value) {
	for _, f := range pairs {
		if field, err := v.FieldByIndexErr(f.Index); err == nil {
			copyRole(g, holder.FieldByIndex(f.counterpart), field)
		}
	}
}

func (pairs rolePairs) fromGraph(g *graphwire.Graph, holder reflect.Value, p memory.Address) {
	for _, f := range pairs {
		copyRole(g, valueAt(f.Type, f.reach(p)), holder.FieldByIndex(f.counterpart))
	}
}

// copyRole copies a string, a float or an integer. One that does not fit is an error of g.
func copyRole(g *graphwire.Graph, to, from reflect.Value) {
	switch {
	case from.Kind() == reflect.String:
		to.SetString(from.String())
	case to.Kind() == reflect.Float32:
		graphwire.SetFloat(g, memory.As[float32](addressOf(to)), from.Float())
	case to.CanFloat():
		to.SetFloat(from.Float())
	default:
		digits, _ := appendQuoted(make([]byte, 0, 20), from)
		if setInteger(to, string(digits)) != nil {
			graphwire.Fail(g, graphwire.RangeError(string(digits), to.Kind()))
		}
	}
}
