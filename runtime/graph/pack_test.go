package graph_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

func byBytes(data []byte) int { return len(data) }
func byLines(data []byte) int { return bytes.Count(data, []byte("\n")) }

// erratic goes up and down from one symbol to the next.
func erratic(data []byte) int {
	_, body, _ := bytes.Cut(data, []byte("\n"))
	return len(data)/2 + int(crc32.ChecksumIEEE(body)%200)
}

// first returns the first n symbols of g and the edges between them.
func first(g *graph.Payload, n int) *graph.Payload {
	g = sorted(g)
	for _, s := range g.Symbols[n:] {
		g.PackRoot = ""
		g.Edges = slices.DeleteFunc(g.Edges, func(e graph.Edge) bool { return e.Source == s.QualifiedName || e.Target == s.QualifiedName })
	}
	g.Symbols = g.Symbols[:n]
	return g
}

// cost finds the tokens of g with a true tokens=, for a counter under which there is one.
func cost(t tb, g *graph.Payload, budget int, count func([]byte) int, encode func(*graph.Payload) ([]byte, error)) int {
	for g.Budget, g.Tokens = budget, 0; ; {
		data, err := encode(g)
		if check(t, err); count(data) == g.Tokens {
			return g.Tokens
		}
		g.Tokens = count(data)
	}
}

func TestPackFillsTheBudget(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		g := drawGraph(t)
		before := clone(g)
		count := []func([]byte) int{byBytes, byLines, erratic}[rapid.IntRange(0, 2).Draw(t, "counter")]
		whole, err := g.MarshalGCF()
		check(t, err)
		budget := 1 + (count(whole)+30)*rapid.IntRange(0, 20).Draw(t, "share")/16

		encode, read := (*graph.Payload).MarshalGCF, graph.NewReceiver()
		data, err := graph.Pack(g, budget, count)
		if rapid.Bool().Draw(t, "session") {
			s := graph.NewSession()
			earlier, failure := s.Marshal(first(g, len(g.Symbols)/2))
			check(t, failure)
			check(t, read.Unmarshal(earlier, of()))
			encode = func(g *graph.Payload) ([]byte, error) { data, _, err := s.Prepare(g); return data, err }
			data, _, err = s.PreparePack(g, budget, count)
		}
		wantGraph(t, g, before)

		kept := -1
		if err != nil {
			wantError(t, err, "limit_exceeded", "too small for the header")
		} else {
			var got graph.Payload
			check(t, read.Unmarshal(data, &got))
			kept = len(got.Symbols)
			want := received(first(g, kept))
			if want.Budget, want.Tokens = budget, count(data); want.Tokens > budget {
				t.Fatalf("%d tokens are over the budget:\n%s", want.Tokens, data)
			}
			wantGraph(t, withEdgesAsSet(&got), withEdgesAsSet(want))
		}
		if kept < len(g.Symbols) && cost(t, first(g, kept+1), budget, count, encode) <= budget {
			t.Fatalf("%d symbols would have fitted:\n%s", kept+1, data)
		}
	})
}

func TestPackCountsFewTimes(t *testing.T) {
	g := chain(10_000)
	for _, budget := range []int{100, 5000, 200_000, math.MaxInt} {
		counts := 0
		_, err := graph.Pack(g, budget, func(data []byte) int { counts++; return len(data) })
		if check(t, err); counts > 36 {
			t.Errorf("budget %d: %d counts", budget, counts)
		}
	}
}

func TestPackLeavesOutACountThatCannotBeTrue(t *testing.T) {
	contrary := func(data []byte) int { return 10 + bytes.Count(data, []byte("tokens=10")) }
	got, err := graph.Pack(justA, 20, contrary)
	wantText(t, got, err, " budget=20"+fullA)
}

func TestPackErrors(t *testing.T) {
	_, err := graph.Pack(justA, 40, byBytes)
	wantError(t, err, "limit_exceeded", "the budget of 40 tokens is too small for the header, which takes 48")
	_, err = graph.Pack(justA, 0, nil)
	wantError(t, err, "limit_exceeded", "give a positive one")
	_, err = graph.Pack(of(fn("a", 1, 0), fn("b c", 0, 9)), 3, byLines)
	wantError(t, err, "unsupported_value", "symbols[1]")
	_, err = graph.Pack("text", 100, nil)
	wantError(t, err, "unsupported_type", "not a graph")
}

func TestPackRecordsOnlyWhatItSends(t *testing.T) {
	s := graph.NewSession()
	_, err := s.Pack(of(fn("b", 1, 0), fn("a", 0.5, 0)), 3, byLines)
	check(t, err)
	wantSent(t, s, 1, false)
	wantNext(t, s, of(fn("c", 1, 0)), inSession+"@1 fn c 1.00 lsp\n")
}

func TestCounterMayUseTheSession(t *testing.T) {
	const packed = " budget=9 tokens=3 symbols=1"
	for meddlings, want := range map[int]string{
		1:           packed + " session=true\n## targets\n@1 fn a 1.00 lsp\n",
		math.MaxInt: packed + oneA,
	} {
		s := graph.NewSession()
		got, err := s.Pack(justA, 9, func(data []byte) int {
			if n := s.Size(); n < meddlings {
				_, err := s.Marshal(of(fn(fmt.Sprint("other", n), 1, 0)))
				check(t, err)
			}
			return byLines(data)
		})
		wantText(t, got, err, want)
	}
}

func TestSessionSurvivesAPanickingCounter(t *testing.T) {
	s := graph.NewSession()
	defer func() {
		if got := recover(); got != "broken" {
			t.Errorf("recovered %v", got)
		}
		wantNext(t, s, justA, declaresA)
	}()
	_, _ = s.Pack(chain(3), 100, func([]byte) int { panic("broken") })
}
