package main

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/graph"
)

const (
	symbolCount = 500
	edgeCount   = 200
)

// Graph is the payload. It has no field that one format would show and the other leave out.
//
//go:generate go tool gcfgen
type Graph struct {
	Tool    string         `json:"tool" gcf:",tool"`
	Symbols []graph.Symbol `json:"symbols" gcf:",symbols"`
	Edges   []Edge         `json:"edges" gcf:",edges"`
}

// Edge joins two symbols.
type Edge struct {
	Source string `json:"source" gcf:",source"`
	Target string `json:"target" gcf:",target"`
	Type   string `json:"type" gcf:",type"`
}

// build returns the same graph for the same seed. A third of its symbols, rounded down, are targets.
func build(seed uint64) *Graph {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }

	g := &Graph{Tool: "context"}
	for i, name := range names(random) {
		g.Symbols = append(g.Symbols, graph.Symbol{
			QualifiedName: "example.com/shop/internal/" + pick("auth", "billing", "catalog", "mail", "store") + "." + name,
			Kind:          pick("function", "method", "type", "interface"),
			Score:         float64(10+random.IntN(86)) / 100,
			Provenance:    pick("lsp_resolved", "ast_inferred"),
			Distance:      min(i/(symbolCount/3), 2),
		})
	}
	// One symbol alone has the best score. It is no target, or it would be the payload's first line.
	g.Symbols[symbolCount/3+random.IntN(symbolCount/3)].Score = 0.99

	// In GCF's own order, so that the two formats differ in syntax alone.
	slices.SortStableFunc(g.Symbols, func(a, b graph.Symbol) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(b.Score, a.Score))
	})
	sources := random.Perm(symbolCount)[:edgeCount]
	slices.Sort(sources)
	for _, source := range sources {
		target := (source + 1 + random.IntN(symbolCount-1)) % symbolCount
		g.Edges = append(g.Edges, Edge{
			Source: g.Symbols[source].QualifiedName,
			Target: g.Symbols[target].QualifiedName,
			Type:   pick("calls", "imports", "implements", "references"),
		})
	}
	return g
}

// names returns identifiers that all differ, so that a reply may leave out the package.
func names(random *rand.Rand) []string {
	var all []string
	for _, first := range []string{"Load", "Save", "Check", "Parse", "Send", "Merge", "Find", "Cancel", "Render", "Sync"} {
		for _, middle := range []string{"", "Cached", "Draft", "Remote", "Pending", "Default"} {
			for _, last := range []string{"Order", "Cart", "Token", "Invoice", "Price", "Address", "Coupon", "Refund", "Account", "Parcel"} {
				all = append(all, first+middle+last)
			}
		}
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:symbolCount]
}
