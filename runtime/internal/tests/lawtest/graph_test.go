package lawtest

import (
	"bytes"
	"fmt"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// The same graphs without their generated code.
type (
	walkedCallers Callers
	walkedOdd     OddGraph
	walkedForeign ForeignGraph
	walkedWalled  WalledGraph
)

func TestWalkerAndGeneratedCodeAgreeOnGraphs(t *testing.T) {
	agreeOnGraphs[OddGraph, walkedOdd](t, func(*graph.Payload) {})
	agreeOnGraphs[Callers, walkedCallers](t, func(p *graph.Payload) {
		*p = graph.Payload{Tool: p.Tool, Symbols: p.Symbols, Edges: withoutStatus(p.Edges)}
		for i := range p.Symbols {
			p.Symbols[i].Distance = 0
		}
	})
	agreeOnGraphs[ForeignGraph, walkedForeign](t, func(p *graph.Payload) {
		*p = graph.Payload{Symbols: p.Symbols, Edges: withoutStatus(p.Edges)}
	})
	agreeOnGraphs[WalledGraph, walkedWalled](t, func(p *graph.Payload) { *p = graph.Payload{Symbols: p.Symbols} })
}

func withoutStatus(edges []graph.Edge) []graph.Edge {
	for i := range edges {
		edges[i].Status = ""
	}
	return edges
}

// agreeOnGraphs checks G, which has generated code, and W, which has the same fields and none,
// against each other and against graph.Payload. narrow removes what they have no field for.
func agreeOnGraphs[G, W any, P codecFor[G]](t *testing.T, narrow func(*graph.Payload)) {
	t.Helper()
	t.Run(reflect.TypeFor[G]().Name(), func(t *testing.T) {
		t.Parallel()
		testenv.Check(t, func(t *rapid.T) {
			// Any value gives the same bytes or, more often, the same refusal.
			generated, walked := P(draw[G](t)), new(W)
			want, wantErr := generated.MarshalGCF()
			if got, err := gcf.Marshal(as[*W](generated)); !bytes.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("walker: %v\n%s\ngenerated: %v\n%s", err, got, wantErr, want)
			}

			// The second payload is decoded into what the first one left.
			generated = new(G)
			for range 2 {
				p := drawPayload(t)
				whole := mustMarshal(t, p)
				p = new(graph.Payload)
				if err := p.UnmarshalGCF(whole); err != nil {
					t.Fatal(err)
				}
				narrow(p)
				want := mustMarshal(t, p)
				if err, err2 := generated.UnmarshalGCF(whole), gcf.Unmarshal(whole, walked); err != nil || err2 != nil || !reflect.DeepEqual(as[*W](generated), walked) {
					t.Fatalf("%s\ngenerated: %v: %+v\nwalker: %v: %+v", whole, err, generated, err2, walked)
				}
				for _, v := range []any{generated, walked} {
					if got := mustMarshal(t, v); !bytes.Equal(got, want) {
						t.Fatalf("%T:\n%s\nwant:\n%s", v, got, want)
					}
					if err := gcf.Unmarshal(whole, v, gcf.DisallowUnknownFields()); (err == nil) != bytes.Equal(whole, want) {
						t.Fatalf("%T with DisallowUnknownFields: %v\n%s\nit keeps:\n%s", v, err, whole, want)
					}
				}
			}
		})
	})
}

func mustMarshal(t *rapid.T, v any) []byte {
	data, err := gcf.Marshal(v)
	if err != nil {
		t.Fatalf("%T: %v", v, err)
	}
	return data
}

// drawPayload draws a sound graph whose numbers fit every type here.
func drawPayload(t *rapid.T) *graph.Payload {
	pick := func(words ...string) string { return rapid.SampledFrom(words).Draw(t, "word") }
	upTo := func(n int) int { return rapid.IntRange(0, n).Draw(t, "number") }
	p := &graph.Payload{Tool: pick("", "callers"), Budget: upTo(2), Tokens: upTo(2), PackRoot: pick("", "sha256:00")}
	for i := range upTo(5) {
		p.Symbols = append(p.Symbols, graph.Symbol{
			QualifiedName: fmt.Sprint(pick("p.F", "é"), i), Kind: pick("function", "widget"),
			Score: float64(upTo(100)) / 100, Provenance: pick("lsp", "ast"), Distance: upTo(3),
		})
	}
	for range upTo(len(p.Symbols)) {
		end := func() string { return p.Symbols[upTo(len(p.Symbols)-1)].QualifiedName }
		p.Edges = append(p.Edges, graph.Edge{Source: end(), Target: end(), Type: pick("calls", "imports"), Status: pick("", "added")})
	}
	return p
}
