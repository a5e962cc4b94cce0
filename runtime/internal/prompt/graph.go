package prompt

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// linkGraph makes a graph of a sample whose type is one: its words show which part of a line is which, its
// edges join its two symbols, and its header has nothing that only a program can know.
func (s *sample) linkGraph(root govalue.Untyped) {
	g := graphwire.New(config.Default)
	defer graphwire.Release(g)
	root.ToGraph(g, s.value.Addr().UnsafePointer())
	g.Budget, g.Tokens, g.PackRoot = 0, 0, ""
	names := []string{"pkg.Foo", "pkg.Bar"}
	for i := range g.Symbols {
		symbol := &g.Symbols[i]
		symbol.Name, symbol.Distance, symbol.Score = names[i], i, 0.75/float64(1+2*i)
	}
	for i := range g.Edges {
		e := &g.Edges[i]
		e.Source, e.Target, e.Status = names[1-i], names[i], []string{"", "added"}[i]
	}
	s.value.SetZero()
	root.FromGraph(g, s.value.Addr().UnsafePointer())
}

// roleWords stand for the strings of a graph that have no named constants.
var roleWords = map[tag.Role][2]string{tag.Tool: {"name", "name"}, tag.Kind: {"function", "type"}, tag.Provenance: {"source", "origin"}, tag.Type: {"calls", "uses"}}

func (s *sample) graphRules(example string) []string {
	rules := []string{`A symbol is "@id kind name score provenance". Ids count from 0, a score has two decimals, and no part has a space.`}
	if strings.Contains(example, "## related") {
		rules = append(rules, "Group symbols by distance: ## targets is 0, ## related 1, ## extended 2, ## distance_3 and so on.")
	}
	counts := "symbols= is the exact number of symbols."
	if strings.Contains(example, "## edges") {
		counts = "symbols=, edges= and [N] are exact counts."
		rules = append(rules, `An edge is "@target<@source type": in "@0<@1 calls", 1 calls 0.`)
	}
	if strings.Contains(example, " added\n") {
		rules[len(rules)-1] += " It may end in a status: added or removed."
	}
	unwritten := func(m *member) bool {
		return m.role == "" || m.role == tag.Budget || m.role == tag.Tokens || m.role == tag.PackRoot
	}
	return append(append(rules, counts), described(slices.DeleteFunc(s.members, unwritten))...)
}
