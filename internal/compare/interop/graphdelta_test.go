package interop

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/graph"
)

var graphDeltas = format{
	name:     "graphDelta",
	values:   10_000,
	generate: graphDeltaTrial,
	layouts: map[string]string{
		"empty base":       ` symbols=0 pack_root=sha256:`,
		"all sections":     `(?s)^## removed$.*^## added$.*^## edges_removed$.*^## edges_added$`,
		"only symbols":     `\A.*\n## removed\n[^#]*\z`,
		"only edges":       `\A.*\n## edges_`,
		"several added":    `^## added\n@0 .*\n@1 `,
		"abbreviated kind": `^## removed\n(fn|iface) `,
		"far symbol":       `^@\d .* 70$`,
		"non-ASCII name":   `😀.* -> `,
	},
	exemptions: []exemption{
		{"names that UTF-16 sorts differently", sameBytes | weRead | sdkReads, func(tr *trial) bool {
			in := tr.Input.(graphDeltaInput)
			return hashedOutOfOrder(in.Base) || hashedOutOfOrder(in.Next)
		}},
	},
}

// graphDeltaInput holds two graphs as their readers get them, because the SDK would hash scores
// that are not rounded.
type graphDeltaInput struct {
	Base        graph.Payload `json:"base"`
	Next        graph.Payload `json:"next"`
	DeltaTokens float64       `json:"deltaTokens"`
	FullTokens  float64       `json:"fullTokens"`
}

func graphDeltaTrial(t *testing.T, r random) *trial {
	base := r.graph()
	base.Budget, base.Tokens, base.PackRoot, base.Edges = 0, 0, "", links(base.Edges)
	switch r.IntN(200) {
	case 0:
		base.Budget, base.Tokens = 900, 80
	case 1:
		base.Symbols = append(base.Symbols, graph.Symbol{QualifiedName: "x～", Kind: "var", Provenance: "lsp"}, graph.Symbol{QualifiedName: "x😀", Kind: "var", Provenance: "lsp"})
	}
	in, next := graphDeltaInput{Base: onWire(sorted(base, nil))}, base
	for in.Next = in.Base; sameContent(in.Base, in.Next); in.Next = onWire(sorted(next, nil)) {
		next = r.edit(base)
	}
	ours := respond(t, base, next)

	// Each side's caller estimates tokens, so the SDK is given the estimates that gcfgen made.
	var savings float64
	_, estimates, _ := strings.Cut(ours[1], " tokens=")
	if _, err := fmt.Sscanf(estimates, "%f savings=%f%%", &in.DeltaTokens, &savings); err != nil {
		t.Fatalf("not a delta: %v\n%s", err, ours[1])
	}
	in.FullTokens = 100 * in.DeltaTokens / (100 - savings)

	return &trial{Input: in, Ours: ours, read: func(payloads []string) error {
		got, err := follow[graph.Payload](payloads)
		if err == nil && (got.Tool != in.Next.Tool || !sameContent(got, in.Next)) {
			err = fmt.Errorf("got %+v, want %+v", got, in.Next)
		}
		return err
	}}
}

// edit returns a copy of g in which some symbols and edges are gone, changed or new.
func (r random) edit(g graph.Payload) graph.Payload {
	g.Symbols = slices.DeleteFunc(slices.Clone(g.Symbols), func(graph.Symbol) bool { return r.oneIn(6) })
	for i := range g.Symbols {
		switch s := &g.Symbols[i]; r.IntN(16) {
		case 0:
			s.Score = r.score()
		case 1:
			s.Distance = r.distance()
		case 2:
			s.Kind = pick(r, kinds...)
		case 3:
			s.Provenance = r.word()
		}
	}
	g.Symbols = r.addSymbols(g.Symbols, pick(r, 0, 0, 1, 2))
	dangles := danglesIn(g.Symbols)
	g.Edges = slices.DeleteFunc(slices.Clone(g.Edges), func(e graph.Edge) bool { return dangles(e) || r.oneIn(6) })
	if r.oneIn(2) {
		g.Edges = links(append(g.Edges, r.edges(g.Symbols)...))
	}
	return g
}

// links returns what a delta can say of edges: no status, and no repetition.
func links(edges []graph.Edge) []graph.Edge {
	unique := []graph.Edge{}
	for _, e := range edges {
		e.Status = ""
		if !slices.Contains(unique, e) {
			unique = append(unique, e)
		}
	}
	return unique
}

func sameContent(a, b graph.Payload) bool {
	return sameSet(a.Symbols, b.Symbols) && sameSet(a.Edges, b.Edges)
}

func sameSet[T comparable](a, b []T) bool {
	return len(a) == len(b) && !slices.ContainsFunc(b, func(item T) bool { return !slices.Contains(a, item) })
}

// hashedOutOfOrder reports whether the SDK sorts the records of g's pack root in another order.
func hashedOutOfOrder(g graph.Payload) bool {
	var records []string
	kindOf := map[string]string{}
	for _, s := range g.Symbols {
		kindOf[s.QualifiedName] = s.Kind
		records = append(records, "S\t"+s.Kind+"\t"+s.QualifiedName)
	}
	for _, e := range g.Edges {
		records = append(records, strings.Join([]string{"E", kindOf[e.Source], e.Source, kindOf[e.Target], e.Target, e.Type}, "\t"))
	}
	slices.Sort(records)
	for i := 1; i < len(records); i++ {
		if utf16Reorders(records[i-1], records[i]) {
			return true
		}
	}
	return false
}
