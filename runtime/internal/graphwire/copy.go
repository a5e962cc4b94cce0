package graphwire

import (
	"math"
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// What can go wrong in copying between a Graph and a user's type, by generated code or the walker.

// NilItem records that element i of the list, "symbols" or "edges", is a nil pointer.
func (g *Graph) NilItem(list string, i int) {
	err := fault.New(fault.UnsupportedValue, "the item is nil, which the graph profile cannot write; remove it")
	Fail(g, fault.InField(fault.InElement(err, i), list))
}

// Skip says that the target has no field for these roles. If g has content for one, that is an
// error where unknown fields are.
func (g *Graph) Skip(roles ...tag.Role) {
	if !g.config.DisallowUnknown {
		return
	}
	holds := map[tag.Role]bool{
		tag.Tool:     g.Tool != "",
		tag.Budget:   g.Budget != 0,
		tag.Tokens:   g.Tokens != 0,
		tag.PackRoot: g.PackRoot != "",
		tag.Edges:    len(g.Edges) > 0,
		tag.Distance: slices.ContainsFunc(g.Symbols, func(s Symbol) bool { return s.Distance != 0 }),
		tag.Status:   slices.ContainsFunc(g.Edges, func(e Edge) bool { return e.Status != "" }),
	}
	if i := slices.IndexFunc(roles, func(role tag.Role) bool { return holds[role] }); i >= 0 {
		Fail(g, fault.New(fault.UnknownField, `the type has no field for the graph's %s; tag one gcf:",%[1]s"`, roles[i]))
	}
}

// SetInt copies an integer to or from g. One that does not fit is an error of g.
func SetInt[To, From reader.AnyInteger](g *Graph, to *To, from From) {
	if n := To(from); From(n) == from && (n < 0) == (from < 0) {
		*to = n
	} else {
		Fail(g, RangeError(from, reflect.TypeFor[To]().Kind()))
	}
}

// RangeError says that an integer of a graph does not fit the kind that it is copied to.
func RangeError(n any, to reflect.Kind) *fault.Error {
	return fault.New(fault.OutOfRange, "the graph's budget, token count or distance %v does not fit in %v", n, to)
}

// SetFloat copies a score from g. One that does not fit is an error of g.
func SetFloat[To ~float32 | ~float64](g *Graph, to *To, from float64) {
	if f := To(from); !math.IsInf(float64(f), 0) {
		*to = f
	} else {
		Fail(g, fault.New(fault.OutOfRange, "the score %v does not fit in float32", from))
	}
}
