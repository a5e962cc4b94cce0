package mcpwire

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// A budget leaves a graph its nearest symbols, and the edges between them. For its pages it is kept as a
// list of its symbols in that order. An edge stands with the later of its ends, so the rows from n on are
// just what a payload of n symbols lacks. They name symbols in full, since an edge of a graph cannot lead
// to another payload, and so they leave a session's IDs alone.
type symbolRow struct {
	graph.Symbol
	Edges []graph.Edge `json:"edges,omitempty"`
}

// holdsGraph reports whether a part is a whole graph. What a selection leaves of one is a value like any other.
func (c *call) holdsGraph(p *part) bool {
	paths := len(c.config.Selection.Fields) + len(c.config.Selection.Without) + len(c.fields)
	return p.out != nil && paths == 0 && isGraph(reflect.TypeOf(p.out.value))
}

// graphLimit returns the budget of a part if that is a graph. The other parts get what they need, up to half.
func (c *call) graphLimit(p *part) (limit Limit) {
	if c.limit.Tokens > 0 && c.holdsGraph(p) {
		limit = c.limit
		if c.isPaged() {
			limit.Tokens -= min(limit.count(join(c.parts[1:], "\n", func(p *part) string { return p.text })), limit.Tokens/2)
		}
	}
	return limit
}

// noteGraph returns a payload with the line on how to read on, if it is cut and has pages.
func noteGraph(payload []byte, secret string) string {
	if h, _ := gcf.Inspect(payload); h.Cut && secret != "" {
		return annotate(string(payload), graphNote(h.Rows, h.Total, secret))
	}
	return string(payload)
}

func graphNote(kept, all int, secret string) string {
	return fmt.Sprintf("Cut to fit: the graph has %d of %d symbols; %s.", kept, all, readOn(secret, fmt.Sprint("-", kept)))
}

// keepGraph stores the rows of a graph that has been written, if its text has a handle.
func (c *call) keepGraph(p *part, text, secret string) {
	if secret == "" || !strings.Contains(text, secret) {
		return
	}
	g, _ := govalue.GraphOf(p.out.value, c.config) // writing it has found no fault
	defer graphwire.Release(g)
	symbols, edges := graphwire.Ranks(g)
	rows := make([]symbolRow, len(symbols))
	for i, rank := range symbols {
		s := &g.Symbols[i]
		rows[rank].Symbol = graph.Symbol{QualifiedName: s.Name, Kind: s.Kind, Score: s.Score, Provenance: s.Provenance, Distance: s.Distance}
	}
	for i, rank := range edges {
		if rank < len(rows) {
			rows[rank].Edges = append(rows[rank].Edges, graph.Edge(g.Edges[i]))
		}
	}
	_ = c.keep(secret, c.answer(Marshal(rows), true)) // then the page is lost
}

// fitGraphJSON cuts the JSON of a graph as its GCF would be. What is kept is whole, with the fields that
// have no role in a graph.
func (c *call) fitGraphJSON(p *part) error {
	limit, secret := c.graphLimit(p), c.newSecret()
	p.fitted = true
	if limit.fits(p.text) {
		return nil
	}
	g, err := govalue.GraphOf(p.out.value, config.Default)
	if err != nil {
		return err
	}
	defer graphwire.Release(g)
	symbols, edges := graphwire.Ranks(g)
	roles := rolesByKey(reflect.Indirect(reflect.ValueOf(p.out.value)).Type())
	nearest := func(n int) string {
		all := slices.DeleteFunc(Split(p.json), func(m Member) bool { return roles[m.Key] == tag.PackRoot })
		for i, m := range all {
			ranks := map[tag.Role][]int{tag.Symbols: symbols, tag.Edges: edges}[roles[m.Key]]
			if items := Split(m.Value); len(items) == len(ranks) && items != nil {
				all[i].Value = items.ranked(ranks, n).within(m.Value)
			}
		}
		return annotate(all.within(p.json), graphNote(n, len(symbols), secret))
	}
	n := fit.Boundary(0, max(len(symbols)-1, 0), func(n int) bool { return limit.fits(nearest(n)) })
	if n < 0 {
		return tooSmall(limit)
	}
	p.text = nearest(n)
	c.keepGraph(p, p.text, secret)
	return nil
}

// ranked returns the elements whose rank is below n.
func (all Members) ranked(ranks []int, n int) (kept Members) {
	for i, m := range all {
		if ranks[i] < n {
			kept = append(kept, m)
		}
	}
	return kept
}

// rolesByKey returns the role of each field of a graph, under its names in GCF and in JSON.
func rolesByKey(t reflect.Type) map[string]tag.Role {
	members, _ := govalue.Members(t) // encoding has reported a fault
	roles := map[string]tag.Role{}
	for _, m := range members {
		field := t.FieldByIndex(m.Index)
		inJSON, _ := tag.Built.Parse("", field.Tag.Get("json")) // only a gcf tag can be at fault
		roles[Marshal(m.Name)], roles[Marshal(cmp.Or(inJSON.Name, field.Name))] = m.Tag.Role, m.Tag.Role
	}
	return roles
}
