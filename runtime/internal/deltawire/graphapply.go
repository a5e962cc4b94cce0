package deltawire

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// Apply returns the graph that d makes of s, once it has the root that d promises. Removals come
// first, whatever the order of the sections was.
func (s *Graph) Apply(d *GraphDelta) (*Graph, *fault.Error) {
	if err := checkBase(s.root, d.BaseRoot); err != nil {
		return nil, err
	}
	// The defaults, under which an edge that has lost an end is refused rather than dropped.
	g := graphwire.New(config.Default)
	defer graphwire.Release(g)
	g.Tool, g.Budget, g.Tokens = d.Tool, d.Budget, d.Tokens
	if err := s.applySymbols(g, d); err != nil {
		return nil, err
	}
	if err := s.applyEdges(g, d); err != nil {
		return nil, err
	}
	next, err := Snapshot(g)
	if err != nil && err.Code == fault.UnknownEdgeReference {
		return nil, invalid("the delta leaves the edge %s without one of its symbols", dangling(g).excerpt())
	}
	if err != nil {
		return nil, invalid("the delta leaves a graph that is not valid: %w", err)
	}
	if err := checkRoot(next.root, d.NewRoot); err != nil {
		return nil, err
	}
	return next, nil
}

// dangling returns the first edge that names no symbol of g, which has one.
func dangling(g *graphwire.Graph) Link {
	named := make(map[string]bool, len(g.Symbols))
	for i := range g.Symbols {
		named[g.Symbols[i].Name] = true
	}
	return linkOf(&g.Edges[slices.IndexFunc(g.Edges, func(e graphwire.Edge) bool { return !named[e.Source] || !named[e.Target] })])
}

func (s *Graph) applySymbols(g *graphwire.Graph, d *GraphDelta) *fault.Error {
	index, gone := s.byIdentity(), make([]bool, len(s.symbols))
	for _, sym := range d.Removed {
		i, ok := index[graphwire.IdentityOf(&sym)]
		if !ok || gone[i] {
			return invalid("the removed symbol %s is not in the base", fault.Excerpt(sym.Name))
		}
		gone[i] = true
	}
	for i, sym := range s.symbols {
		if !gone[i] {
			g.Symbols = append(g.Symbols, sym)
		}
	}
	for _, sym := range d.Added {
		if i, ok := index[graphwire.IdentityOf(&sym)]; ok && !gone[i] {
			return invalid("the added symbol %s already exists", fault.Excerpt(sym.Name))
		}
		g.Symbols = append(g.Symbols, sym)
	}
	return nil
}

func (s *Graph) applyEdges(g *graphwire.Graph, d *GraphDelta) *fault.Error {
	present := s.linkSet()
	for _, link := range d.EdgesRemoved {
		if !present[link] {
			return invalid("the removed edge %s is not in the base", link.excerpt())
		}
		delete(present, link)
	}
	for link, copies := range s.links {
		if present[link] {
			g.Edges = append(g.Edges, copies...)
		}
	}
	for _, link := range d.EdgesAdded {
		if present[link] {
			return invalid("the added edge %s already exists", link.excerpt())
		}
		present[link] = true
		g.Edges = append(g.Edges, graphwire.Edge{Source: link.Source, Target: link.Target, Type: link.Type})
	}
	return nil
}
