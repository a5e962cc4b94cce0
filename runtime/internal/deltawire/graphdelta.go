package deltawire

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit/estimate"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// GraphDelta leads from one graph to another. A symbol that has changed is removed and added.
type GraphDelta struct {
	Header
	// Budget and Tokens are those of the new graph.
	Budget, Tokens int
	// Only the kinds and names of removed symbols count.
	Removed, Added           []graphwire.Symbol
	EdgesRemoved, EdgesAdded []Link
	// FirstID numbers the first added symbol. Nothing refers to these IDs, but a model sees them.
	FirstID int
}

func (s *Graph) byIdentity() map[graphwire.Identity]int {
	index := make(map[graphwire.Identity]int, len(s.symbols))
	for i := range s.symbols {
		index[graphwire.IdentityOf(&s.symbols[i])] = i
	}
	return index
}

func (s *Graph) linkSet() map[Link]bool {
	set := make(map[Link]bool, len(s.edges))
	for link := range s.links {
		set[link] = true
	}
	return set
}

func (s *Graph) deltaFrom(from version, full []byte, c *config.Config, session *graphwire.Session) []byte {
	base, ok := from.(*Graph)
	if !ok {
		return nil
	}
	d := GraphDelta{Header: Header{Tool: s.tool, BaseRoot: base.root, NewRoot: s.root}}
	// The format has no place for these two, and Spec35 asks for the bytes of other writers.
	if !c.Spec35 {
		d.Budget, d.Tokens = s.budget, s.tokens
	}
	d.compareSymbols(base, s)
	expressible := d.compareEdges(base, s)
	if !expressible || !d.readable() {
		return nil
	}
	if session != nil {
		d.FirstID = session.SetAside(len(d.Added))
	}
	data := d.Append(nil)
	d.Cost, d.FullCost = estimate.Tokens(string(data)), estimate.Tokens(string(full))
	return d.Append(data[:0])
}

func (d *GraphDelta) compareSymbols(base, next *Graph) {
	index, kept := base.byIdentity(), make([]bool, len(base.symbols))
	for _, sym := range next.symbols {
		if i, ok := index[graphwire.IdentityOf(&sym)]; ok && base.symbols[i] == sym {
			kept[i] = true
		} else {
			d.Added = append(d.Added, sym)
		}
	}
	for i, sym := range base.symbols {
		if !kept[i] {
			d.Removed = append(d.Removed, sym)
		}
	}
}

// compareEdges reports false if a status or a repetition changes, which a delta cannot say.
func (d *GraphDelta) compareEdges(base, next *Graph) bool {
	unmatched := base.linkSet()
	for link := range next.links {
		if next.marks[link] != base.marks[link] {
			return false
		}
		if !unmatched[link] {
			d.EdgesAdded = append(d.EdgesAdded, link)
		}
		delete(unmatched, link)
	}
	for link := range base.links {
		if unmatched[link] {
			d.EdgesRemoved = append(d.EdgesRemoved, link)
		}
	}
	return true
}

// readable reports false if a line would start like a comment or a section. In a full payload an
// ID stands in front of every kind and name.
func (d *GraphDelta) readable() bool {
	misleads := func(link Link) bool { return link.Source[0] == '#' }
	return !slices.ContainsFunc(d.EdgesRemoved, misleads) && !slices.ContainsFunc(d.EdgesAdded, misleads) &&
		!slices.ContainsFunc(d.Removed, func(s graphwire.Symbol) bool { return s.Kind[0] == '#' })
}

// Apply returns the graph that d makes of s, and an error unless it has the root that d promises.
// Removals come first, whatever the order of the sections was.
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
	return next, checkRoot(next.root, d.NewRoot)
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
