package graph_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

func ofKind(kind, name string) graph.Symbol {
	return graph.Symbol{QualifiedName: name, Kind: kind, Score: 1, Provenance: "lsp"}
}

func TestEncode(t *testing.T) {
	for name, c := range map[string]struct {
		in   *graph.Payload
		want string
	}{
		"empty":  {of(), " symbols=0\n"},
		"header": {&graph.Payload{Tool: "t", Budget: 9, Tokens: 8, PackRoot: "r"}, " tool=t budget=9 tokens=8 symbols=0 pack_root=r\n"},
		"unrounded scores order, ties keep their order": {
			of(fn("far", 1, 3), fn("b", 0.501, 0), fn("a", 0.501, 0), fn("c", 0.502, 0)),
			" symbols=4\n## targets\n@0 fn c 0.50 lsp\n@1 fn b 0.50 lsp\n@2 fn a 0.50 lsp\n## distance_3\n@3 fn far 1.00 lsp\n",
		},
		"edges by source, target and type, with repeats": {
			linked(of(fn("a", 1, 0), fn("b", 0, 0)), calls("b", "a"), graph.Edge{Source: "a", Target: "b", Type: "uses", Status: "unchanged"}, calls("a", "b"), calls("a", "b")),
			" symbols=2 edges=4\n## targets\n@0 fn a 1.00 lsp\n@1 fn b 0.00 lsp\n## edges [4]\n@1<@0 calls\n@1<@0 calls\n@1<@0 uses\n@0<@1 calls\n",
		},
		"one name, two kinds": {of(ofKind("fn", "a"), ofKind("constructor", "a")), " symbols=2\n## targets\n@0 fn a 1.00 lsp\n@1 constructor a 1.00 lsp\n"},
		"invalid UTF-8": {
			linked(of(fn("a\xff", 1, 2)), calls("a\xff", "a\uFFFD")),
			" symbols=1 edges=1\n## extended\n@0 fn a\uFFFD 1.00 lsp\n## edges [1]\n@0<@0 calls\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := c.in.MarshalGCF()
			wantText(t, got, err, c.want)
		})
	}
}

func TestScores(t *testing.T) {
	for score, want := range map[float64]string{0.785: "0.79", 0.125: "0.12", 0.375: "0.38", 0.995: "0.99", -0.001: "-0.00", math.Copysign(0, -1): "0.00", 12.5: "12.50"} {
		got, err := of(fn("a", score, 0)).MarshalGCF()
		wantText(t, got, err, " symbols=1\n## targets\n@0 fn a "+want+" lsp\n")
	}
}

func TestKinds(t *testing.T) {
	for full, short := range map[string]string{"function": "fn", "interface": "iface", "route_handler": "route", "external": "ext", "package": "pkg", "service": "svc", "field": "field"} {
		got, err := of(ofKind(full, "a")).MarshalGCF()
		wantText(t, got, err, " symbols=1\n## targets\n@0 "+short+" a 1.00 lsp\n")
		wantGraph(t, decoded(t, got), of(ofKind(full, "a")))
	}
}

func TestEncodeErrors(t *testing.T) {
	const value = "unsupported_value"
	edge := func(kind, status string) *graph.Payload {
		return linked(of(fn("a", 1, 0)), graph.Edge{Source: "a", Target: "a", Type: kind, Status: status})
	}
	for _, c := range []struct {
		in           *graph.Payload
		code, phrase string
	}{
		{&graph.Payload{Tool: "a b"}, value, `tool: the tool "a b" is empty or holds whitespace`},
		{&graph.Payload{PackRoot: "a\n"}, value, `pack_root: the pack root "a\n" is empty or holds whitespace`},
		{&graph.Payload{Budget: -1}, value, "budget: the budget -1 is negative"},
		{&graph.Payload{Tokens: -1}, value, "tokens: the token count -1 is negative"},
		{of(fn("a", 1, 0), fn("a 1", 1, 0)), value, `symbols[1]: the name "a 1" is empty or holds whitespace`},
		{of(fn("a\u00a0", 1, 0)), value, "holds whitespace"},
		{of(fn("a\u2028", 1, 0)), value, "holds whitespace"},
		{of(fn("\uFEFFa", 1, 0)), value, "holds whitespace"},
		{of(fn("a\x00", 1, 0)), value, "control character"},
		{of(fn("a\x7f", 1, 0)), value, "control character"},
		{of(fn("", 1, 0)), value, "symbols[0]: the name \"\" is empty"},
		{of(ofKind("", "a")), value, `symbol "a": the kind "" is empty`},
		{of(graph.Symbol{QualifiedName: "a", Kind: "b c"}), value, `symbol "a": the kind "b c"`},
		{of(graph.Symbol{QualifiedName: "a", Kind: "b"}), value, `symbol "a": the provenance "" is empty`},
		{of(fn("a", math.NaN(), 0)), value, `symbol "a": the score is NaN`},
		{of(fn("a", math.Inf(-1), 0)), value, `symbol "a": the score is -Inf`},
		{of(fn("a", 1, -1)), value, `symbol "a": the distance -1 is negative`},
		{edge("depends on", ""), value, `edges[0]: the edge type "depends on"`},
		{edge("", "added"), value, "edges[0]: the edge type \"\" is empty"},
		{edge("calls", "a\tb"), value, `edges[0]: the status "a\tb"`},
		{of(ofKind("fn", "a"), ofKind("function", "a")), "duplicate_symbol", `symbols[1]: function "a" occurs twice`},
		{of(ofKind("fn", "a"), ofKind("type", "a"), ofKind("type", "a")), "duplicate_symbol", "symbols[2]"},
		{of(fn("\xfe", 1, 0), fn("\xff", 1, 0)), "duplicate_symbol", "symbols[1]"},
		{linked(of(ofKind("fn", "a"), ofKind("type", "a"), fn("b", 1, 0)), calls("b", "a")), "ambiguous_edge", `edges[0]: "a" names symbols of several kinds`},
		{linked(of(fn("a", 1, 0)), calls("a", "b")), "unknown_edge_reference", `edges[0]: no symbol is named "b"; add it, or use graph.DropDanglingEdges`},
	} {
		got, err := c.in.AppendGCF([]byte("kept"))
		if wantError(t, err, c.code, c.phrase); string(got) != "kept" {
			t.Errorf("%s: dst became %q", c.phrase, got)
		}
		_, err = graph.NewSession().Marshal(c.in)
		wantError(t, err, c.code, c.phrase)
	}
}

func TestDropDanglingEdges(t *testing.T) {
	got, err := gcf.Marshal(linked(of(fn("a", 1, 0)), calls("a", "b"), calls("b", "a")), graph.DropDanglingEdges())
	wantText(t, got, err, " symbols=1\n## targets\n@0 fn a 1.00 lsp\n")
}

func TestRoundTrip(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		g := drawGraph(t)
		before := clone(g)
		data, err := g.MarshalGCF()
		check(t, err)
		wantGraph(t, g, before)
		wantGraph(t, decoded(t, data), received(sorted(g)))
	})
}

// Past 256 symbols, IDs take more than one pass of the radix sort.
func TestLargeGraphOrder(t *testing.T) {
	g := chain(3000)
	for i := range g.Symbols {
		g.Symbols[i].Score = float64(i*7919%1009) / 1009
	}
	data, err := g.MarshalGCF()
	check(t, err)
	wantGraph(t, decoded(t, data), received(sorted(g)))
}
