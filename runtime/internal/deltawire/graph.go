package deltawire

import (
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

// normalGraph is a graph as a reader gets it, with its root. It never changes.
type normalGraph struct{ graphwire.Content }

// graphOf checks and normalises a copy of the content, and computes its root (spec 10.2). Scores are rounded
// first, since a reader could not reproduce a root made of others.
func graphOf(content graphwire.Content, c *config.Config) (*normalGraph, *fault.Error) {
	content, err := graphwire.Normalize(content, c)
	if err != nil {
		return nil, err
	}
	g, kinds := &normalGraph{content}, make(map[string]string, len(content.Symbols))
	symbols := each(g.Symbols, func(s graphwire.Symbol) []string {
		kinds[s.Name] = graphwire.Abbreviate(s.Kind)
		return []string{kinds[s.Name], s.Name, string(scalar.AppendFloat(nil, s.Score)), s.Provenance, strconv.Itoa(s.Distance)}
	})
	edges := each(g.distinctEdges(), func(e graphwire.Edge) []string {
		return []string{kinds[e.Source], e.Source, kinds[e.Target], e.Target, e.Type}
	})
	g.PackRoot = specRoot(hashedLines{'S', nil, symbols}, hashedLines{'E', nil, edges})
	return g, nil
}

// distinctEdges returns the edges as a root hashes them and a delta names them: without a status, and
// only once. Normalising has put repeated ones side by side.
func (g *normalGraph) distinctEdges() []graphwire.Edge {
	return slices.Compact(each(g.Edges, func(e graphwire.Edge) graphwire.Edge {
		e.Status = ""
		return e
	}))
}

func (g *normalGraph) sameAs(base *normalGraph) bool {
	return g.Tool == base.Tool && g.Budget == base.Budget && g.Tokens == base.Tokens && sameEdges(g.Edges, base.Edges)
}

// sameEdges ignores the order.
func sameEdges(a, b []graphwire.Edge) bool {
	return slices.Equal(a, b) || maps.Equal(counts(a), counts(b))
}

// deltaFrom returns the delta that leads here from a base, or nil if none can say it all.
func (g *normalGraph) deltaFrom(base *normalGraph, full []byte, p *Producer) []byte {
	before, after := base.distinctEdges(), g.distinctEdges()
	d := GraphDelta{Tool: g.Tool, BaseRoot: base.PackRoot, NewRoot: g.PackRoot, Symbols: difference(base.Symbols, g.Symbols), Edges: difference(before, after)}
	// A delta cannot say that an edge has another status, or is repeated more or less often. Mostly none has one, or is.
	if !slices.Equal(base.Edges, g.Edges) && (!slices.Equal(before, base.Edges) || !slices.Equal(after, g.Edges)) {
		if edges, _ := d.Edges.apply(base.Edges, edgeLine); !sameEdges(edges, g.Edges) {
			return nil
		}
	}
	// Nor may a line start like a comment or a section. In a full payload, an ID stands first.
	lines := slices.Concat(each(d.Symbols.Removed, symbolLine), each(d.Edges.Removed, edgeLine), each(d.Edges.Added, edgeLine))
	if slices.ContainsFunc(lines, func(line string) bool { return line[0] == '#' }) {
		return nil
	}
	// The format has no place for these two, and Spec35 asks for the bytes of other writers.
	if !p.config.Spec35 {
		d.Budget, d.Tokens = g.Budget, g.Tokens
	}
	if p.Session != nil {
		d.FirstID = graphwire.Open(p.Session).ReserveIDs(len(d.Symbols.Added))
	}
	d.Cost, d.FullCost = fit.Estimate(memory.String(d.Payload())), fit.Estimate(memory.String(full))
	return d.Payload()
}

// apply returns the graph that d makes of g. Removals come first, whatever the order of the sections was.
func (g *normalGraph) apply(d *GraphDelta, c *config.Config) (state, *fault.Error) {
	symbols, soundSymbols := d.Symbols.apply(g.Symbols, symbolLine)
	edges, soundEdges := d.Edges.apply(g.Edges, edgeLine)
	// The defaults, under which an edge that has lost an end is refused rather than dropped.
	next, err := graphOf(graphwire.Content{Tool: d.Tool, Budget: d.Budget, Tokens: d.Tokens, Symbols: symbols, Edges: edges}, config.Default)
	switch {
	case !soundSymbols || !soundEdges:
		return state{}, invalid(contradiction)
	case err != nil:
		return state{}, invalid("the delta leaves a graph that is not valid: %w", err)
	case next.size() > c.MaxOutput:
		return state{}, c.OutputError()
	}
	return state{root: next.PackRoot, graph: next}, nil
}

// size is the memory that g takes, which deltas could otherwise grow without end.
func (g *normalGraph) size() (n int) {
	for _, s := range g.Symbols {
		n += memory.SizeOf[graphwire.Symbol]() + len(s.Name) + len(s.Kind) + len(s.Provenance)
	}
	for _, e := range g.Edges {
		n += memory.SizeOf[graphwire.Edge]() + len(e.Source) + len(e.Target) + len(e.Type) + len(e.Status)
	}
	return n
}

// difference compares items that are their own keys, so that one which has changed is removed and added.
func difference[T comparable](earlier, later []T) Changes[T] {
	c, _ := compare(earlier, later, func(item T) T { return item }, func(_, _ T) bool { return true })
	return c
}
