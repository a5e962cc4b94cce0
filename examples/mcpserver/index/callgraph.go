package index

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"net/url"
	"path"
	"slices"
)

// maxNodes bounds a graph, whatever its budget.
const maxNodes = 500

// CallGraphQuery asks for the surroundings of a symbol.
type CallGraphQuery struct {
	Symbol      string `json:"symbol" jsonschema:"a function, method, type, field, variable or constant, as in Get, Client.Do or net/http.Client.Do"`
	Depth       int    `json:"depth,omitempty" jsonschema:"how many calls away to look, from 1 to 5; 2 by default"`
	Direction   string `json:"direction,omitempty" jsonschema:"callers, callees, or both, which is the default"`
	AllowErrors bool   `json:"allow_errors,omitempty" jsonschema:"answer even if code that could use the symbol does not compile"`
}

// CallGraph is a symbol and its surroundings, nearest first and then by score.
type CallGraph struct {
	Tool    string `json:"tool" gcf:",tool"`
	Symbols []Node `json:"symbols" gcf:",symbols"`
	Edges   []Edge `json:"edges" gcf:",edges"`
}

// Node is a symbol of a CallGraph.
type Node struct {
	Name string `json:"name" gcf:",qname"`
	Kind string `json:"kind" gcf:",kind"`
	// Score grows with the symbol's connections. It does not depend on the query, or a session
	// would have to declare the symbol again in every answer.
	Score float64 `json:"score" gcf:",score"`
	// At is a file of the symbol's package and a line, or "dependency".
	At       string `json:"at" gcf:",provenance"`
	Distance int    `json:"distance" gcf:",distance"`
}

// Edge says that Source calls, references, implements or is a member of Target.
type Edge struct {
	Source string `json:"source" gcf:",source"`
	Target string `json:"target" gcf:",target"`
	Type   string `json:"type" gcf:",type"`
}

// CallGraph returns a symbol with its callers and theirs, and its callees and theirs. Tests and
// dependencies are left out, unless the symbol is in one.
func (w *Workspace) CallGraph(ctx context.Context, q CallGraphQuery) (*CallGraph, error) {
	if q.Depth < 0 || q.Depth > 5 {
		return nil, fmt.Errorf("depth is %d; it must be from 1 to 5", q.Depth)
	}
	if !slices.Contains([]string{"", "both", "callers", "callees"}, q.Direction) {
		return nil, fmt.Errorf("direction is %q; it must be callers, callees or both", q.Direction)
	}
	s, err := w.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	target, err := s.lookup(q.Symbol, false, q.AllowErrors)
	if err != nil {
		return nil, err
	}
	distances := map[*symbol]int{target: 0}
	if q.Direction != "callees" {
		explore(target, true, cmp.Or(q.Depth, 2), distances)
	}
	if q.Direction != "callers" {
		explore(target, false, cmp.Or(q.Depth, 2), distances)
	}
	return assemble(distances), nil
}

// explore keeps to one direction: the other callers of a callee are rarely of interest, and are many.
func explore(target *symbol, up bool, depth int, distances map[*symbol]int) {
	seen, layer := map[*symbol]bool{target: true}, []*symbol{target}
	for distance := 1; distance <= depth; distance++ {
		var next []*symbol
		for _, from := range layer {
			for _, s := range neighbours(from, up) {
				if seen[s] || s.file == "" || isTest(s.file) && !isTest(target.file) {
					continue
				}
				seen[s], next = true, append(next, s)
				if known, ok := distances[s]; !ok || distance < known {
					distances[s] = distance
				}
			}
		}
		layer = next
	}
}

// neighbours returns what leads to s, or what s leads to. Control flows against the edges
// "implements" and "member_of": from an interface to its implementations, and from a type to its methods.
func neighbours(s *symbol, up bool) []*symbol {
	var found []*symbol
	for other, edge := range s.in {
		if against := edge == implements || edge == memberOf; against != up && other.kind != "field" {
			found = append(found, other)
		}
	}
	for other, edge := range s.out {
		if up && edge == implements || !up && edge != implements && (other.callable() || edge == calls) {
			found = append(found, other)
		}
	}
	return found
}

func assemble(distances map[*symbol]int) *CallGraph {
	scores := make(map[*symbol]float64, len(distances))
	for s := range distances {
		scores[s] = score(s)
	}
	kept := slices.SortedFunc(maps.Keys(distances), func(a, b *symbol) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(scores[b], scores[a]), byName(a, b))
	})
	kept = kept[:min(len(kept), maxNodes)]

	g := &CallGraph{Tool: "symbol_context", Edges: []Edge{}}
	for _, s := range kept {
		at := "dependency"
		if s.file != "" {
			at = fmt.Sprintf("%s:%d", url.PathEscape(path.Base(s.file)), s.line) // a graph's strings cannot hold a space
		}
		g.Symbols = append(g.Symbols, Node{Name: s.name(), Kind: s.kind, Score: scores[s], At: at, Distance: distances[s]})
		for _, other := range kept {
			if edge := s.out[other]; edge != "" {
				g.Edges = append(g.Edges, Edge{Source: s.name(), Target: other.name(), Type: edge})
			}
		}
	}
	return g
}

// score counts a symbol's callers and callees outside tests, and reaches 0.5 at ten.
func score(s *symbol) float64 {
	n := 0.0
	for _, other := range slices.Concat(neighbours(s, true), neighbours(s, false)) {
		if other.file != "" && !isTest(other.file) {
			n++
		}
	}
	return math.Round(100*n/(n+10)) / 100
}
