package graphwire

import (
	"math"
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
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
	if i := slices.IndexFunc(roles, g.holds); i >= 0 {
		Fail(g, fault.New(fault.UnknownField, `the type has no field for the graph's %s; tag one gcf:",%[1]s"`, roles[i]))
	}
}

// holds reports whether g has content for an optional role.
func (g *Graph) holds(role tag.Role) bool {
	switch role {
	case tag.Tool:
		return g.Tool != ""
	case tag.Budget:
		return g.Budget != 0
	case tag.Tokens:
		return g.Tokens != 0
	case tag.PackRoot:
		return g.PackRoot != ""
	case tag.Distance:
		return slices.ContainsFunc(g.Symbols, func(s Symbol) bool { return s.Distance != 0 })
	case tag.Status:
		return slices.ContainsFunc(g.Edges, func(e Edge) bool { return e.Status != "" })
	default:
		return role == tag.Edges && len(g.Edges) > 0
	}
}

// SetInt copies an integer to or from g. One that does not fit is an error of g.
func SetInt[To, From reader.AnyInteger](g *Graph, to *To, from From) {
	if n := To(from); From(n) == from && (n < 0) == (from < 0) {
		*to = n
	} else if g.err == nil {
		held := int(from)
		// Whatever comes out of g fits an int, so this one goes in. Its field gets a value that no
		// valid graph has, by which locate finds it.
		if field, ok := any(to).(*int); ok {
			*field, held = math.MinInt, math.MinInt
		}
		g.err = g.locate(rangeError(from, n), held)
	}
}

// SetFloat copies a score from g. One that does not fit is an error of g.
func SetFloat[To ~float32 | ~float64](g *Graph, to *To, from float64) {
	if f := To(from); !math.IsInf(float64(f), 0) {
		*to = f
	} else if g.err == nil {
		i := slices.IndexFunc(g.Symbols, func(s Symbol) bool { return s.Score == from })
		g.err = inSymbol(inRole(rangeError(from, f), tag.Score), i)
	}
}

// rangeError names the kind of to, which is all that the walker knows of its type.
func rangeError(from, to any) *fault.Error {
	return fault.New(fault.OutOfRange, "%v does not fit in %v", from, reflect.TypeOf(to).Kind())
}

// locate gives err the path of the integer field of g that holds n. Symbols are copied in order, so
// of several with that distance the first is at fault.
func (g *Graph) locate(err *fault.Error, n int) *fault.Error {
	budget, tokens := g.Budget == n, g.Tokens == n
	symbol := slices.IndexFunc(g.Symbols, func(s Symbol) bool { return s.Distance == n })
	switch {
	case budget && !tokens && symbol < 0:
		return inRole(err, tag.Budget)
	case tokens && !budget && symbol < 0:
		return inRole(err, tag.Tokens)
	case !budget && !tokens:
		return inSymbol(inRole(err, tag.Distance), symbol)
	}
	// Fields of different types hold n, and no path is better than a wrong one.
	return fault.Detach(err, "the budget, the token count or a distance")
}
