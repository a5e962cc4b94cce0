package graphwire

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
)

var scoreKinds = map[string]func(*rand.Rand) float64{
	"two decimals": func(r *rand.Rand) float64 { return float64(r.IntN(100)) / 100 },
	"negative":     func(r *rand.Rand) float64 { return r.NormFloat64() * 10 },
	"nearly equal": func(r *rand.Rand) float64 {
		return pick(r, 0.5, -0.5) + float64(r.IntN(9)-4)*pick(r, 0x1p-53, 0x1p-24, 0x1p-18)
	},
	"tiny": func(r *rand.Rand) float64 {
		return pick(r, 1.0, -1) * pick(r, 0, math.SmallestNonzeroFloat64, 1e-300, math.SmallestNonzeroFloat32, 1e-40)
	},
	"huge": func(r *rand.Rand) float64 {
		return pick(r, 1.0, -1) * pick(r, 1, math.MaxFloat32, 1e39, math.MaxFloat64)
	},
	"equal": func(*rand.Rand) float64 { return 1 },
}

var distanceKinds = map[string][]int{"near": {0, 1, 2}, "around the last bucket": {7, 8}, "far": {0, 8, 9, 1 << 20, math.MaxInt}}

func randomGraph(r *rand.Rand, n int, score func(*rand.Rand) float64, distances []int) (symbols []Symbol, edges []Edge) {
	for i := range n {
		kind := pick(r, "function", "field", "fiend", "a_long_kind")
		symbols = append(symbols, Symbol{fmt.Sprint("pkg.Name", i), kind, "lsp", score(r), pick(r, distances...)})
	}
	for range n {
		// Half of the edges are among a few symbols, so that many tie.
		among := symbols[:pick(r, 3, n)]
		edges = append(edges, Edge{pick(r, among...).Name, pick(r, among...).Name, pick(r, "calls", "uses"), pick(r, "", "added", "removed")})
	}
	return symbols, edges
}

// naively writes the symbol and edge lines of a graph with a stable sort, a map and fmt.
func naively(symbols []Symbol, edges []Edge) (lines []string) {
	symbols, edges = slices.Clone(symbols), slices.Clone(edges)
	slices.SortStableFunc(symbols, func(a, b Symbol) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(b.Score, a.Score))
	})
	ids := map[string]int{}
	for id, s := range symbols {
		ids[s.Name] = id
		lines = append(lines, fmt.Sprintf("@%d %s %s %.2f %s", id, Abbreviate(s.Kind), s.Name, s.Score+0, s.Provenance))
	}
	slices.SortStableFunc(edges, func(a, b Edge) int {
		return cmp.Or(ids[a.Source]-ids[b.Source], ids[a.Target]-ids[b.Target], strings.Compare(a.Type, b.Type))
	})
	for _, e := range edges {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("@%d<@%d %s %s", ids[e.Target], ids[e.Source], e.Type, e.Status)))
	}
	return lines
}

// wantCanonical encodes a graph, compares it with naively, and returns its body.
func wantCanonical(t *testing.T, symbols []Symbol, edges []Edge) string {
	t.Helper()
	g := New(config.Default)
	Fill(g, Content{Symbols: symbols, Edges: edges})
	data, err := g.Finish(nil)
	if err != nil {
		t.Fatal(err)
	}
	got := slices.DeleteFunc(strings.Split(string(data), "\n"), func(line string) bool { return !strings.HasPrefix(line, "@") })
	want := naively(symbols, edges)
	if len(got) != len(want) {
		t.Fatalf("got %d lines, want %d", len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("of %d symbols, got %q, want %q", len(symbols), got[i], want[i])
		}
	}
	_, body, _ := strings.Cut(string(data), "\n")
	return body
}

func TestOrderIsThatOfAStableSort(t *testing.T) {
	for scores, score := range scoreKinds {
		for distance, distances := range distanceKinds {
			t.Run(scores+" and "+distance, func(t *testing.T) {
				r := rand.New(rand.NewPCG(5, 6))
				for _, n := range []int{3, 24, 25, 300} {
					symbols, edges := randomGraph(r, n, score, distances)
					wantCanonical(t, symbols, edges)
				}
			})
		}
	}
}

func TestGraphLargerThanTheCaches(t *testing.T) {
	symbols, edges := randomGraph(rand.New(rand.NewPCG(7, 8)), cached+batch+1, scoreKinds["two decimals"], distanceKinds["near"])
	wantCanonical(t, symbols, edges)
}

func TestKindsComeBack(t *testing.T) {
	for _, kind := range []string{"function", "interface", "route_handler", "external", "package", "service"} {
		if short := Abbreviate(kind); len(short) >= len(kind) || Expand(short) != kind {
			t.Errorf("%s is written as %s, and read as %s", kind, short, Expand(short))
		}
	}
}
