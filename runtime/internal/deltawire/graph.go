package deltawire

import (
	"maps"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Link is an edge as a root hashes it and a delta names it: without its status, and only once.
type Link struct{ Source, Target, Type string }

func linkOf(e *graphwire.Edge) Link { return Link{e.Source, e.Target, e.Type} }

// Graph is a graph as a reader gets it. It never changes.
type Graph struct {
	tool           string
	budget, tokens int
	symbols        []graphwire.Symbol
	edges          []graphwire.Edge
	// marks holds the statuses of each link that has one or occurs twice: what its hash leaves out.
	marks map[Link]string
	root  string
	bytes int
}

// Snapshot checks and normalises g, gives it its pack root, and returns a copy. Scores are rounded
// first, since a reader could not reproduce a root made of others.
func Snapshot(g *graphwire.Graph) (*Graph, *fault.Error) {
	g.PackRoot = ""
	if err := graphwire.Normalize(g); err != nil {
		return nil, err
	}
	s := &Graph{tool: g.Tool, budget: g.Budget, tokens: g.Tokens, symbols: slices.Clone(g.Symbols), edges: slices.Clone(g.Edges)}
	s.ownStrings()
	s.seal()
	g.PackRoot = s.root
	return s, nil
}

// ownStrings moves the strings into one block. They may be parts of something large, which a
// consumer would keep alive.
func (s *Graph) ownStrings() {
	each := func(visit func(*string)) {
		visit(&s.tool)
		for i := range s.symbols {
			visit(&s.symbols[i].Name)
			visit(&s.symbols[i].Kind)
			visit(&s.symbols[i].Provenance)
		}
		for i := range s.edges {
			visit(&s.edges[i].Source)
			visit(&s.edges[i].Target)
			visit(&s.edges[i].Type)
			visit(&s.edges[i].Status)
		}
	}
	each(func(text *string) { s.bytes += len(*text) })
	var block strings.Builder
	block.Grow(s.bytes)
	each(func(text *string) {
		block.WriteString(*text)
		*text = block.String()[block.Len()-len(*text):]
	})
}

// links yields each link with its edges, which normalising has put side by side.
func (s *Graph) links(yield func(Link, []graphwire.Edge) bool) {
	for rest := s.edges; len(rest) > 0; {
		link, n := linkOf(&rest[0]), 1
		for n < len(rest) && linkOf(&rest[n]) == link {
			n++
		}
		if !yield(link, rest[:n]) {
			return
		}
		rest = rest[n:]
	}
}

// seal computes the root (spec 10.2) and the marks.
func (s *Graph) seal() {
	text := make([]byte, 0, s.bytes+len("S\t\t\t0.00\t\t0\n")*len(s.symbols))
	kinds := make(map[string]string, len(s.symbols))
	for i := range s.symbols {
		sym := &s.symbols[i]
		kind := graphwire.Abbreviate(sym.Kind)
		kinds[sym.Name] = kind
		text = appendField(appendField(append(text, 'S'), kind), sym.Name)
		text = appendField(scalar.AppendFloat(append(text, '\t'), sym.Score), sym.Provenance)
		text = append(header.AppendNumber(text, "\t", sym.Distance), '\n')
	}
	edges := make([]edgeFields, 0, len(s.edges))
	for link := range s.links {
		edges = append(edges, edgeFields{kinds[link.Source], link.Source, kinds[link.Target], link.Target, link.Type})
	}
	s.root = rootOf(text, len(s.symbols), edges)
	s.markLinks()
}

func (s *Graph) markLinks() {
	for link, copies := range s.links {
		if len(copies) > 1 || copies[0].Status != "" {
			s.mark(link, copies)
		}
	}
}

func (s *Graph) mark(link Link, copies []graphwire.Edge) {
	statuses := make([]string, len(copies))
	for i := range copies {
		statuses[i] = copies[i].Status
	}
	slices.Sort(statuses)
	if s.marks == nil {
		s.marks = make(map[Link]string)
	}
	s.marks[link] = strings.Join(statuses, " ")
	s.bytes += 2*bytesOf(copies[:1:1]) + len(s.marks[link]) // a map entry takes about two edges
}

// Root returns the pack root.
func (s *Graph) Root() string { return s.root }

// CopyTo fills the empty g.
func (s *Graph) CopyTo(g *graphwire.Graph) {
	g.Tool, g.Budget, g.Tokens, g.PackRoot = s.tool, s.budget, s.tokens, s.root
	g.Resize(len(s.symbols), len(s.edges))
	copy(g.Symbols, s.symbols)
	copy(g.Edges, s.edges)
}

// size is the memory that s holds, in bytes.
func (s *Graph) size() int { return s.bytes + bytesOf(s.symbols) + bytesOf(s.edges) }

// bytesOf returns the memory that a slice holds, without what its elements point to.
func bytesOf[E any](s []E) int { return cap(s) * rawmem.SizeOf[E]() }

func (s *Graph) unchanged() []byte {
	return unchangedPayload(header.Graph, s.tool, s.root, "symbols", len(s.symbols))
}

func (s *Graph) alike(other version) bool {
	o, ok := other.(*Graph)
	return ok && s.tool == o.tool && s.budget == o.budget && s.tokens == o.tokens && maps.Equal(s.marks, o.marks)
}
