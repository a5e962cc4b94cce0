package graphwire

import (
	"slices"

	"github.com/gcfgen/gcfgen/internal/tag"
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
