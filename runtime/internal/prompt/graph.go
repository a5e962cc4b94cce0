package prompt

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// roleWords show which part of a line is which.
func roleWords() map[tag.Role][2]string {
	return map[tag.Role][2]string{
		tag.Tool: {"name", "name"}, tag.QName: {"pkg.Foo", "pkg.Bar"}, tag.Kind: {"function", "type"},
		tag.Provenance: {"source", "origin"}, tag.Type: {"calls", "uses"},
	}
}

// link makes a graph of a sample whose type is one: its edges join its symbols, and its header has
// nothing that only a program can know.
func (s *sample) link(c codec.Untyped) (ok bool) {
	g := graphwire.New(config.Default)
	defer graphwire.Release(g)
	c.ToGraph(g, s.value.UnsafePointer())
	if len(g.Symbols) != 2 {
		return false
	}
	g.Budget, g.Tokens, g.PackRoot = 0, 0, ""
	for i := range g.Symbols {
		g.Symbols[i].Distance, g.Symbols[i].Score = i, 0.75/float64(1+2*i)
	}
	for i := range g.Edges {
		e := &g.Edges[i]
		e.Source, e.Target, e.Status = g.Symbols[1-i].Name, g.Symbols[i].Name, []string{"", "added"}[i]
	}
	s.value.Elem().SetZero()
	c.FromGraph(g, s.value.UnsafePointer())
	return graphwire.Err(g) == nil
}

func graphRules(example string, all []*member) []string {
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
	return append(append(rules, counts), described(slices.DeleteFunc(slices.Clone(all), unwritten))...)
}
