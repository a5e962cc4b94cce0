package delta_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/runtime/graph"
)

type item struct {
	Note  string  `json:"note,omitempty"`
	ID    string  `json:"id" gcf:",key"`
	Price float64 `json:"unit price"`
	Stock *int64  `json:"stock,omitempty"`
	Sold  bool    `json:"sold"`
}

type inventory struct {
	Items []item `json:"items,omitempty"`
}

// awkward are strings that would read as something else without quotes.
var awkward = []string{
	"", "-", "~", "^", "true", "1", "1.0", "01", "a|b", "a\nb", "a\tb", `a\b`, `"`, " a", "## added", "##! summary", "# c", "@0 a", ".a",
	"a=b", "a[1]: b", "é", "\uff5e", "😀", "\u00a0", "\x00", "x", "y", "z",
}

func changeItems(t *rapid.T, items []item) []item {
	items = slices.Clone(items)
	fresh := item{
		Note:  rapid.SampledFrom(awkward).Draw(t, "note"),
		ID:    rapid.SampledFrom(awkward).Draw(t, "id"),
		Price: rapid.SampledFrom([]float64{0, 1, -2.5, 0.1, 1e-7, 1 << 53, 1e21, 1e300}).Draw(t, "price"),
		Stock: rapid.Ptr(rapid.Int64(), true).Draw(t, "stock"),
		Sold:  rapid.Bool().Draw(t, "sold"),
	}
	at := slices.IndexFunc(items, func(it item) bool { return it.ID == fresh.ID })
	switch how := rapid.IntRange(0, 19).Draw(t, "how"); {
	case at < 0 || how == 10:
		return append(items, fresh)
	case how < 8:
		items[at] = fresh
	case how < 16:
		return slices.Delete(items, at, at+1)
	default:
		slices.Reverse(items)
	}
	return items
}

func sorted[E any](list []E, describe func(E) string) string {
	var lines []string
	for _, e := range list {
		lines = append(lines, describe(e))
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func describeItems(items []item) string {
	return sorted(items, func(it item) string {
		text, _ := json.Marshal(it)
		return string(text)
	})
}

func unchangedSet(root string) string { return "GCF profile=generic unchanged=true pack_root=" + root }

func TestModelOfSlice(t *testing.T) {
	model[[]item]{change: changeItems, hashed: describeItems, exact: describeItems, unchanged: unchangedSet}.check(t, "rootless")
}

func TestModelOfStruct(t *testing.T) {
	describe := func(v inventory) string { return describeItems(v.Items) }
	change := func(t *rapid.T, v inventory) inventory { return inventory{changeItems(t, v.Items)} }
	model[inventory]{change: change, hashed: describe, exact: describe, unchanged: unchangedSet}.check(t, "rootless")
}

func changeGraph(t *rapid.T, g graph.Payload) graph.Payload {
	g.Symbols, g.Edges = slices.Clone(g.Symbols), slices.Clone(g.Edges)
	fresh := graph.Symbol{
		QualifiedName: rapid.SampledFrom([]string{"a", "b", "pkg.Server", "c", "d", "->", "#", "##", "@1", "\uff5e", "😀"}).Draw(t, "name"),
		Kind:          rapid.SampledFrom([]string{"function", "fn", "type", "service", "#"}).Draw(t, "kind"),
		Score:         rapid.SampledFrom([]float64{0.5, 0.501, 0.785, 0.125, 0.995, 1, 0, -0.001, -3, 1e21}).Draw(t, "score"),
		Provenance:    rapid.SampledFrom([]string{"lsp", "ast"}).Draw(t, "provenance"),
		Distance:      rapid.IntRange(0, 4).Draw(t, "distance"),
	}
	name := fresh.QualifiedName
	at := slices.IndexFunc(g.Symbols, func(s graph.Symbol) bool { return s.QualifiedName == name })
	switch how := rapid.SampledFrom([]string{"edge", "edge", "edge", "replace", "remove", "unlink", "status", "header"}).Draw(t, "how"); {
	case at < 0:
		g.Symbols = append(g.Symbols, fresh)
	case how == "edge":
		target := rapid.SampledFrom(g.Symbols).Draw(t, "target").QualifiedName
		g.Edges = append(g.Edges, graph.Edge{Source: name, Target: target, Type: rapid.SampledFrom([]string{"calls", "imports"}).Draw(t, "type")})
	case how == "replace":
		g.Symbols[at] = fresh
	case how == "remove":
		g.Symbols = slices.Delete(g.Symbols, at, at+1)
		g.Edges = slices.DeleteFunc(g.Edges, func(e graph.Edge) bool { return e.Source == name || e.Target == name })
	case how == "header" || len(g.Edges) == 0:
		g.Tool, g.Budget, g.Tokens = []string{"", "find"}[fresh.Distance%2], 100*fresh.Distance, 7*at
	case how == "unlink":
		g.Edges = g.Edges[1:]
	default:
		g.Edges[at%len(g.Edges)].Status = rapid.SampledFrom([]string{"added", "removed", "unchanged", ""}).Draw(t, "status")
	}
	return g
}

func describeSymbols(g graph.Payload) string {
	return sorted(g.Symbols, func(s graph.Symbol) string {
		score := strings.Replace(fmt.Sprintf("%.2f", s.Score), "-0.00", "0.00", 1)
		return fmt.Sprint(strings.Replace(s.Kind, "function", "fn", 1), " ", s.QualifiedName, " ", score, " ", s.Provenance, " ", s.Distance)
	})
}

func graphModel(stacked bool) model[graph.Payload] {
	link := func(e graph.Edge) string { return e.Source + " " + e.Target + " " + e.Type }
	return model[graph.Payload]{
		change:  changeGraph,
		stacked: stacked,
		hashed: func(g graph.Payload) string {
			return describeSymbols(g) + fmt.Sprint(slices.Compact(strings.Split(sorted(g.Edges, link), "; ")))
		},
		exact: func(g graph.Payload) string {
			edges := sorted(g.Edges, func(e graph.Edge) string { return link(e) + " " + strings.TrimPrefix(e.Status, "unchanged") })
			return fmt.Sprintf("%q %d %d [%s] [%s]", g.Tool, g.Budget, g.Tokens, describeSymbols(g), edges)
		},
		unchanged: func(root string) string { return "GCF profile=graph unchanged=true pack_root=" + root },
	}
}

func TestModelOfGraph(t *testing.T) { graphModel(false).check(t) }

func TestModelOfGraphOnSession(t *testing.T) { graphModel(true).check(t, "bare") }
