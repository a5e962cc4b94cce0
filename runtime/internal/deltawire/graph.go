package deltawire

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// graph is a graph as a reader gets it, with its root. It never changes.
type graph struct{ graphwire.Content }

// graphOf checks and normalises a copy of the content, and computes its root (spec 10.2). Scores are rounded
// first, since a reader could not reproduce a root made of others.
func graphOf(content graphwire.Content, c *config.Config) (*graph, *fault.Error) {
	content.PackRoot = ""
	content, err := graphwire.Normalize(content, c)
	if err != nil {
		return nil, err
	}
	g, kinds := &graph{content}, make(map[string]string, len(content.Symbols))
	symbols := each(g.Symbols, func(s graphwire.Symbol) []string {
		kinds[s.Name] = graphwire.Abbreviate(s.Kind)
		return []string{"S", kinds[s.Name], s.Name, string(scalar.AppendFloat(nil, s.Score)), s.Provenance, strconv.Itoa(s.Distance)}
	})
	g.PackRoot = specRoot(symbols, each(g.distinctEdges(), func(e graphwire.Edge) []string {
		return []string{"E", kinds[e.Source], e.Source, kinds[e.Target], e.Target, e.Type}
	}))
	return g, nil
}

// distinctEdges returns the edges as a root hashes them and a delta names them: without a status, and
// only once. Normalising has put repeated ones side by side.
func (g *graph) distinctEdges() []graphwire.Edge {
	return slices.Compact(each(g.Edges, func(e graphwire.Edge) graphwire.Edge {
		e.Status = ""
		return e
	}))
}

func (g *graph) sameAs(other version) bool {
	o, ok := other.(*graph)
	return ok && g.Tool == o.Tool && g.Budget == o.Budget && g.Tokens == o.Tokens && sameEdges(g.Edges, o.Edges)
}

// sameEdges ignores the order.
func sameEdges(a, b []graphwire.Edge) bool {
	return slices.Equal(a, b) || maps.Equal(counts(a), counts(b))
}

// deltaFrom returns the delta that leads here from a base, or nil if none can say it all.
func (g *graph) deltaFrom(from version, full []byte, c *config.Config, session *graphwire.Session) []byte {
	base, ok := from.(*graph)
	if !ok {
		return nil
	}
	before, after := base.distinctEdges(), g.distinctEdges()
	d := GraphDelta{
		Tool: g.Tool, BaseRoot: base.PackRoot, NewRoot: g.PackRoot,
		Removed: without(base.Symbols, g.Symbols), Added: without(g.Symbols, base.Symbols),
		EdgesRemoved: without(before, after), EdgesAdded: without(after, before),
	}
	// A delta cannot say that an edge has another status, or is repeated more or less often.
	if !slices.Equal(base.Edges, g.Edges) && !sameEdges(d.edges().apply(base.Edges, edgeLine), g.Edges) {
		return nil
	}
	// Nor may a line start like a comment or a section. In a full payload, an ID stands first.
	lines := slices.Concat(each(d.Removed, symbolLine), each(d.EdgesRemoved, edgeLine), each(d.EdgesAdded, edgeLine))
	if slices.ContainsFunc(lines, func(line string) bool { return line[0] == '#' }) {
		return nil
	}
	// The format has no place for these two, and Spec35 asks for the bytes of other writers.
	if !c.Spec35 {
		d.Budget, d.Tokens = g.Budget, g.Tokens
	}
	if session != nil {
		d.FirstID = session.ReserveIDs(len(d.Added))
	}
	d.Cost, d.FullCost = fit.Estimate(string(d.Payload())), fit.Estimate(string(full))
	return d.Payload()
}

// apply returns the graph that d makes of g. Removals come first, whatever the order of the sections was.
func (g *graph) apply(d *GraphDelta, c *config.Config) (*state, *fault.Error) {
	symbols := changes[graphwire.Symbol]{added: d.Added, removed: each(d.Removed, symbolLine)}
	if err := cmp.Or(symbols.check(g.Symbols, symbolLine, "symbol"), d.edges().check(g.Edges, edgeLine, "edge")); err != nil {
		return nil, err
	}
	content := graphwire.Content{Tool: d.Tool, Budget: d.Budget, Tokens: d.Tokens}
	content.Symbols, content.Edges = symbols.apply(g.Symbols, symbolLine), d.edges().apply(g.Edges, edgeLine)
	// The defaults, under which an edge that has lost an end is refused rather than dropped.
	next, err := graphOf(content, config.Default)
	if err != nil {
		return nil, invalid("the delta leaves a graph that is not valid: %w", err)
	}
	if next.size() > c.MaxOutput {
		return nil, c.OutputError()
	}
	return next.state(), nil
}

func (g *graph) state() *state { return &state{root: g.PackRoot, count: len(g.Symbols), graph: g} }

func (d *GraphDelta) edges() changes[graphwire.Edge] {
	return changes[graphwire.Edge]{added: d.EdgesAdded, removed: each(d.EdgesRemoved, edgeLine)}
}

// size is the memory that g takes, which deltas could otherwise grow without end.
func (g *graph) size() (n int) {
	for _, s := range g.Symbols {
		n += memory.SizeOf[graphwire.Symbol]() + len(s.Name) + len(s.Kind) + len(s.Provenance)
	}
	for _, e := range g.Edges {
		n += memory.SizeOf[graphwire.Edge]() + len(e.Source) + len(e.Target) + len(e.Type) + len(e.Status)
	}
	return n
}

// without returns the items that are not among the others.
func without[T comparable](items, others []T) []T {
	n := counts(others)
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return n[item] > 0 })
}
