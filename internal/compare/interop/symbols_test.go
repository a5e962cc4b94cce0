package interop

import (
	"slices"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/graph"
)

var kinds = []string{
	"function", "type", "method", "interface", "var", "const", "resource", "table", "class", "selector", "field",
	"route_handler", "external", "file", "package", "service", "fn", "macro",
}

// word returns a field of a graph, which may hold anything but whitespace.
func (r random) word() string {
	if r.oneIn(4) {
		return r.join(3, "a", "@1", "<", "->", "=", `"`, `\`, "|", ",", "[1]", "x#", "-", "0.5", "é", "名", "～", "😀")
	}
	return pick(r, "pkg.F", "db.(*T).Get", "a/b.C") + strconv.Itoa(r.IntN(30))
}

func (r random) score() float64 {
	switch r.IntN(4) {
	case 0:
		return pick(r, 0, 1, 0.5, 0.125, 0.375, 0.785, 0.995, 0.005, 0.999, 1e-9, -0.001, -0.5, 12.345)
	case 1:
		return r.Float64()
	default:
		return float64(r.IntN(1001)) / 1000
	}
}

func (r random) distance() int { return pick(r, 0, 0, 0, 1, 1, 1, 2, 2, 3, 70) }

// addSymbols adds up to n symbols with names that are new.
func (r random) addSymbols(symbols []graph.Symbol, n int) []graph.Symbol {
	for range n {
		name := r.word()
		if !slices.ContainsFunc(symbols, func(s graph.Symbol) bool { return s.QualifiedName == name }) {
			symbols = append(symbols, graph.Symbol{
				QualifiedName: name, Kind: pick(r, kinds...), Score: r.score(),
				Provenance: pick(r, "lsp", "lsp", "ast_inferred", r.word()), Distance: r.distance(),
			})
		}
	}
	return symbols
}

func (r random) edges(symbols []graph.Symbol) []graph.Edge {
	edges := make([]graph.Edge, r.IntN(len(symbols)+1))
	for i := range edges {
		edges[i] = graph.Edge{
			Source: pick(r, symbols...).QualifiedName, Target: pick(r, symbols...).QualifiedName,
			Type: pick(r, "calls", "calls", "imports", "Uses", r.word()), Status: pick(r, "", "", "", "added", "removed", "unchanged"),
		}
	}
	return edges
}

func (r random) graph() graph.Payload {
	size := r.IntN(6)
	if r.oneIn(50) {
		size = 40 // enough for the writer's radix sort
	}
	symbols := r.addSymbols([]graph.Symbol{}, size)
	return graph.Payload{
		Tool: pick(r, "context_for_task", r.word()), Budget: pick(r, 0, 5000), Tokens: pick(r, 0, r.IntN(5000)),
		PackRoot: pick(r, "", "", "sha256:0a1b"), Symbols: symbols, Edges: r.edges(symbols),
	}
}
