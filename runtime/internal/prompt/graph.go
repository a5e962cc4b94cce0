package prompt

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/internal/tag"
)

// roleValues are those of the first and of the second row of a graph. Its words show which part of a line is
// which, its edges join its two symbols, and its header has nothing that only a program can know.
var roleValues = map[tag.Role][2]any{
	tag.Tool: {"name"}, tag.Budget: {0}, tag.Tokens: {0}, tag.PackRoot: {""},
	tag.QName: {"pkg.Foo", "pkg.Bar"}, tag.Kind: {"function", "type"}, tag.Score: {0.75, 0.25}, tag.Provenance: {"source", "origin"}, tag.Distance: {0, 1},
	tag.Source: {"pkg.Bar", "pkg.Foo"}, tag.Target: {"pkg.Foo", "pkg.Bar"}, tag.Type: {"calls", "uses"}, tag.Status: {"", "added"},
}

// fillRole fills a field that has one of those roles. A named constant takes the place of a mere word.
func (s *sample) fillRole(v reflect.Value, at position) {
	isWord := at.role == tag.Tool || at.role == tag.Kind || at.role == tag.Provenance || at.role == tag.Type
	if !isWord || !s.fillConstant(v, at) {
		v.Set(reflect.ValueOf(roleValues[at.role][at.next()%2]).Convert(v.Type()))
	}
}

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
