package graph_test

import (
	"errors"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

const (
	start = "GCF profile=graph"
	oneA  = "\n## targets\n@0 fn a 1.00 lsp\n"
)

var accepted = map[string]*graph.Payload{
	" tool= future=1\n": of(),
	"\r\n# note\r\n\r\n## targets\r\n@0  fn\ta 1.00 lsp \r\n":                                      of(fn("a", 1, 0)),
	"\n## related\n@0 fn a 1.00 lsp\n## targets\n@1 fn b -0.00 lsp\n## related\n@2 fn c 10.25 lsp": of(fn("a", 1, 1), fn("b", 0, 0), fn("c", 10.25, 1)),
	" session=true\n## targets\n@7 fn a 1.00 lsp\n## edges\n@7<@7 calls unchanged\n":               linked(of(fn("a", 1, 0)), calls("a", "a")),
	oneA + "## edges [?]\n@0<@0 calls\n":                                                           linked(of(fn("a", 1, 0)), calls("a", "a")),
	oneA + "##! summary symbols=1 edges=0 counts=what:ever\n":                                      of(fn("a", 1, 0)),

	// What spec section 4 allows, and no encoder writes.
	"\n## targets\n@00 fn a 00.50 lsp\n@01 fn b -007.25 lsp\n## edges\n@001<@00 calls\n":                   linked(of(fn("a", 0.5, 0), fn("b", -7.25, 0)), calls("a", "b")),
	" symbols=01 edges=00\n## distance_007\n@0 fn a 1.00 lsp\n##! summary symbols=01\n":                    of(fn("a", 1, 7)),
	"\n## nodes\n@0 fn a 1.00 lsp\n## extended\n## edges\n## distance_x [1]\n@1 fn b 1.00 lsp\n## added\n": of(fn("a", 1, 0), fn("b", 1, 2)),
	"\n## targets [1]{id,\"a ]},\u00a0b\"}\n@0 fn a 1.00 lsp\n## edges [?]{edge}\n":                        of(fn("a", 1, 0)),
	oneA + "@0<@0 calls\n## callers [1]\n@0<@0 calls\n":                                                    linked(of(fn("a", 1, 0)), calls("a", "a"), calls("a", "a")),
}

var refused = []struct{ in, code, phrase string }{
	{" budget=-1\n", "malformed_header_field", `budget="-1" is not a count`},
	{" tokens=9223372036854775808\n", "malformed_header_field", "is not a count"},
	{" tool=a\u00a0b\n", "malformed_header_field", "holds whitespace"},
	{" unchanged=true symbols=3\n", "wrong_payload", "delta.Consumer"},
	{" delta=true\n## added\n", "malformed_delta", "delta.Consumer"},
	{" symbols=2" + oneA, "count_mismatch", "2 symbols are declared but there is 1"},
	{" edges=1" + oneA, "count_mismatch", "1 edge is declared but there are 0"},
	{oneA + "## edges [0]\n@0<@0 calls\n", "count_mismatch", "line 4, column 1: 0 edges are declared but there is 1"},
	{"\n## targets [2]\n## edges\n", "count_mismatch", "2 symbols are declared but there are 0"},
	{oneA + "##! summary symbols=2\n", "count_mismatch", "line 4"},
	{oneA + "##! summary\n## edges\n", "malformed_line", "after its trailer"},
	{oneA + "##! total\n", "malformed_line", "line 4"},
	{oneA + "## edges [01]\n", "invalid_count", `"[01]" is not a count`},
	{"\n##\n", "malformed_line", "is not a group"},
	{"\n## \"targets\"\n", "malformed_line", "is not a group"},
	{"\n## distance_99999999999999999999\n", "malformed_line", "is not a group"},
	{"\n## near by\n", "invalid_count", `"by" is not a count`},
	{"\n## nodes [1]\n", "count_mismatch", "1 symbol is declared"},
	{" symbols=02" + oneA, "count_mismatch", "2 symbols are declared"},
	{oneA + "##! summary symbols=02\n", "count_mismatch", "2 symbols are declared"},
	{"\n## targets [0]{a} b\n", "malformed_line", "only field names"},
	{"\n## added\n@0 fn a 1.00 lsp 0\n", "invalid_node_line", "five fields"},
	{oneA + "## edges\n@1 fn b 1.00 lsp\n", "invalid_edge_syntax", "edges[0]"},
	{oneA + "@1 fn b --1.00 lsp\n", "invalid_score", `"--1.00"`},
	{oneA + "@1 fn b 00.5 lsp\n", "invalid_score", "two decimals"},
	{"\n## distance_-1\n", "malformed_line", "is not a group"},
	{"\n@0 fn a 1.00 lsp\n", "malformed_line", "before the first group"},
	{oneA + " @1 fn b 1.00 lsp\n", "invalid_indent", "not indented"},
	{oneA + "\t@1 fn b 1.00 lsp\n", "tab_indentation", "with a tab"},
	{oneA + "@1 fn b\u00a0c 1.00 lsp\n", "malformed_line", "holds whitespace"},
	{oneA + "@1 fn b 1.00 lsp more\n", "invalid_node_line", "line 4, column 1: symbols[1]: a symbol has five fields"},
	{oneA + "@1 fn b 0.5x lsp\n", "invalid_score", `"0.5x"`},
	{oneA + "@1 fn b NaN lsp\n", "invalid_score", `"NaN"`},
	{oneA + "@00 fn b 1.00 lsp\n", "invalid_symbol_id", "@0 is declared twice"},
	{oneA + "@4294967296 fn b 1.00 lsp\n", "invalid_symbol_id", "a number below"},
	{oneA + "@0 fn b 1.00 lsp\n", "invalid_symbol_id", "@0 is declared twice"},
	{oneA + "@1 function a 1.00 lsp\n", "duplicate_symbol", "occurs twice"},
	{oneA + "@1  # previously transmitted\n", "invalid_node_line", "needs session=true"},
	{" session=true" + oneA + "@1  # previously transmitted\n", "unknown_reference", "graph.Receiver"},
	{oneA + "## edges\n@0<@0\n", "invalid_edge_syntax", "edges[0]"},
	{oneA + "## edges\n@0<@0 a b c\n", "invalid_edge_syntax", "edges[0]"},
	{oneA + "## edges\n@0<@1 calls\n", "unknown_edge_reference", "@1 is not declared above"},
	{oneA + "@1 type a 1.00 lsp\n## edges\n@0<@1 calls\n", "ambiguous_edge", "edges[0]"},
	{oneA + "## edges\n@0<@0 calls\n## related\n@1 type a 1.00 lsp\n", "ambiguous_edge", "edges[0]"},
}

func TestDecode(t *testing.T) {
	for in, want := range accepted {
		wantGraph(t, decoded(t, []byte(start+in)), want)
	}
}

func TestDecodeErrors(t *testing.T) {
	for _, c := range refused {
		g := chain(2)
		wantError(t, g.UnmarshalGCF([]byte(start+c.in)), c.code, c.phrase)
		wantGraph(t, g, chain(2))
	}
}

func TestEveryTruncationAtALineEndIsReported(t *testing.T) {
	data, err := chain(6).MarshalGCF()
	check(t, err)
	for i, c := range data[:len(data)-1] {
		if err := new(graph.Payload).UnmarshalGCF(data[:i+1]); c == '\n' && !errors.Is(err, gcf.ErrTruncated) {
			t.Errorf("got %v for %q", err, data[:i+1])
		}
	}
}

func FuzzGraph(f *testing.F) {
	for in := range accepted {
		f.Add(in)
	}
	for _, c := range refused {
		f.Add(c.in)
	}
	f.Fuzz(func(t *testing.T, in string) {
		// The space keeps the profile from changing.
		input := []byte(start + " " + in)
		var g, lenient, received graph.Payload
		if err := g.UnmarshalGCF(input); err != nil {
			if cause, ok := errors.AsType[*gcf.Error](err); !ok || cause.Code == "" || cause.Line < 1 {
				t.Fatalf("%#v has no category or no place", err)
			}
			wantGraph(t, &g, new(graph.Payload))
			return
		}
		var repairs []gcf.Repair
		check(t, gcf.Unmarshal(input, &lenient, gcf.Lenient(), gcf.ListRepairs(&repairs)))
		if wantGraph(t, &lenient, &g); len(repairs) > 0 {
			t.Fatalf("a valid payload has the repairs %v", repairs)
		}
		check(t, graph.NewReceiver().Unmarshal(append(input, '\n'), &received))
		wantGraph(t, &received, &g)
		data, err := g.MarshalGCF()
		check(t, err)
		wantGraph(t, decoded(t, data), sorted(&g))
	})
}
