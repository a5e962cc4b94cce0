package graph_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// tb is what testing.T and rapid.T have in common.
type tb interface {
	Helper()
	Fatalf(format string, args ...any)
}

func fn(name string, score float64, distance int) graph.Symbol {
	return graph.Symbol{QualifiedName: name, Kind: "function", Score: score, Provenance: "lsp", Distance: distance}
}

func calls(source, target string) graph.Edge {
	return graph.Edge{Source: source, Target: target, Type: "calls"}
}

func of(symbols ...graph.Symbol) *graph.Payload { return &graph.Payload{Symbols: symbols} }

func linked(g *graph.Payload, edges ...graph.Edge) *graph.Payload {
	g.Edges = edges
	return g
}

// chain returns n symbols in canonical order, each of which calls the one before.
func chain(n int) *graph.Payload {
	g := &graph.Payload{Tool: "callers"}
	for i := range n {
		g.Symbols = append(g.Symbols, fn(fmt.Sprint("pkg.Handler", i), 0.5, 4*i/n))
		if i > 0 {
			g.Edges = append(g.Edges, calls(g.Symbols[i].QualifiedName, g.Symbols[i-1].QualifiedName))
		}
	}
	return g
}

func clone(g *graph.Payload) *graph.Payload {
	c := *g
	c.Symbols, c.Edges = slices.Clone(g.Symbols), slices.Clone(g.Edges)
	return &c
}

// sorted is canonical order by the simplest means.
func sorted(g *graph.Payload) *graph.Payload {
	g = clone(g)
	slices.SortStableFunc(g.Symbols, func(a, b graph.Symbol) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(b.Score, a.Score))
	})
	id := map[string]int{}
	for i, s := range g.Symbols {
		id[s.QualifiedName] = i
	}
	slices.SortStableFunc(g.Edges, func(a, b graph.Edge) int {
		return cmp.Or(id[a.Source]-id[b.Source], id[a.Target]-id[b.Target], cmp.Compare(a.Type, b.Type))
	})
	return g
}

// received is g as a reader gets it, order aside.
func received(g *graph.Payload) *graph.Payload {
	g = clone(g)
	for i, s := range g.Symbols {
		g.Symbols[i].Score, _ = strconv.ParseFloat(fmt.Sprintf("%.2f", s.Score), 64)
		g.Symbols[i].Kind = cmp.Or(map[string]string{"fn": "function", "svc": "service"}[s.Kind], s.Kind)
	}
	for i, e := range g.Edges {
		if e.Status == "unchanged" {
			g.Edges[i].Status = ""
		}
	}
	return g
}

// withEdgesAsSet orders edges by content, since a session orders them by its own IDs.
func withEdgesAsSet(g *graph.Payload) *graph.Payload {
	g = clone(g)
	slices.SortFunc(g.Edges, func(a, b graph.Edge) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return g
}

func wantGraph(t tb, got, want *graph.Payload) {
	t.Helper()
	if got.Tool != want.Tool || got.Budget != want.Budget || got.Tokens != want.Tokens || got.PackRoot != want.PackRoot ||
		!slices.Equal(got.Symbols, want.Symbols) || !slices.Equal(got.Edges, want.Edges) {
		t.Fatalf("graphs differ\n got: %+v\nwant: %+v", got, want)
	}
}

func wantError(t tb, err error, code, phrase string) {
	t.Helper()
	if e, ok := errors.AsType[*gcf.Error](err); !ok || e.Code != code || !strings.Contains(e.Error(), phrase) {
		t.Fatalf("got %v, want %s with %q", err, code, phrase)
	}
}

func wantText(t tb, got []byte, err error, want string) {
	t.Helper()
	if want = "GCF profile=graph" + want; err != nil || string(got) != want {
		t.Fatalf("got %q, %v\nwant %q", got, err, want)
	}
}

func check(t tb, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func decoded(t tb, data []byte) *graph.Payload {
	t.Helper()
	g := new(graph.Payload)
	if err := g.UnmarshalGCF(data); err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	return g
}

var (
	words  = rapid.SampledFrom([]string{"a", "pkg.F", "a", "#", "##", "@1", "x=y", "é", "名", "😀", `"q\`, "<", "[?]", "0.50"})
	scores = rapid.OneOf(
		rapid.Float64Range(0, 1), rapid.Float64Range(-20, 20), rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64),
		rapid.SampledFrom([]float64{0, math.Copysign(0, -1), 0.5, 0.5 + 1e-12, 0.125, 0.785, 0.995, 8.999, -1e-60}),
		rapid.Map(rapid.IntRange(0, 2000), func(n int) float64 { return float64(n) / 200 }),
	)
	naturals = rapid.OneOf(rapid.IntRange(0, 3), rapid.IntRange(0, 3), rapid.IntRange(61, 65), rapid.Just(math.MaxInt))
)

// drawGraph returns a valid graph, often large enough for the radix sort.
func drawGraph(t *rapid.T) *graph.Payload {
	optional := rapid.OneOf(rapid.Just(""), words)
	g := &graph.Payload{
		Tool: optional.Draw(t, "tool"), PackRoot: optional.Draw(t, "root"),
		Budget: naturals.Draw(t, "budget"), Tokens: naturals.Draw(t, "tokens"),
	}
	sizes := rapid.SampledFrom([]int{0, 1, 2, 5, 24, 25, 50})
	stem, provenance := words.Draw(t, "stem"), words.Draw(t, "provenance")
	kinds := rapid.SampledFrom([]string{"function", "fn", "svc", "type", "constructor", "#"})
	for i := range sizes.Draw(t, "symbols") {
		g.Symbols = append(g.Symbols, graph.Symbol{
			QualifiedName: fmt.Sprint(stem, i), Kind: kinds.Draw(t, "kind"), Score: scores.Draw(t, "score"),
			Provenance: provenance, Distance: naturals.Draw(t, "distance"),
		})
	}
	if len(g.Symbols) == 0 {
		return g
	}
	ends, statuses := rapid.SampledFrom(g.Symbols), rapid.SampledFrom([]string{"", "unchanged", "added"})
	for range sizes.Draw(t, "edges") {
		g.Edges = append(g.Edges, graph.Edge{
			Source: ends.Draw(t, "source").QualifiedName, Target: ends.Draw(t, "target").QualifiedName,
			Type: rapid.SampledFrom([]string{"calls", "uses", stem}).Draw(t, "type"), Status: statuses.Draw(t, "status"),
		})
	}
	return g
}
