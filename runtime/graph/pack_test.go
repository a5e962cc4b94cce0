package graph_test

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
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

// cost finds the tokens of the first n symbols of g with a true tokens=, for a counter under which there is one.
func cost(t tb, g *graph.Payload, n, budget int, count func([]byte) int, encode func(*graph.Payload) ([]byte, error)) int {
	cut := "\n"
	if n < len(g.Symbols) {
		cut = strings.Replace(fmt.Sprintf(" cut=true rows=%d total=%d\n", n, len(g.Symbols)), " rows=0", "", 1)
	}
	g = first(g, n)
	for g.Budget, g.Tokens = budget, 0; ; {
		data, err := encode(g)
		check(t, err)
		tokens := count(bytes.Replace(data, []byte("\n"), []byte(cut), 1))
		if tokens == g.Tokens {
			return tokens
		}
		g.Tokens = tokens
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
			h, err := gcf.Inspect(data)
			check(t, err)
			if isCut := kept < len(g.Symbols); h.Cut != isCut || isCut && (h.Rows != kept || h.Total != len(g.Symbols)) {
				t.Fatalf("the header says %+v of\n%s", h, data)
			}
		}
		if kept < len(g.Symbols) && cost(t, g, kept+1, budget, count, encode) <= budget {
			t.Fatalf("%d symbols would have fitted:\n%s", kept+1, data)
		}
	})
}

func TestCutGraphIsNotComplete(t *testing.T) {
	data, err := graph.Pack(chain(9), 5, byLines)
	check(t, err)
	check(t, gcf.Unmarshal(data, of()))
	if err := gcf.Unmarshal(data, of(), gcf.RequireComplete()); !errors.Is(err, gcf.ErrTruncated) {
		t.Errorf("got %v for\n%s", err, data)
	}
}

func TestWholeGraphFitsWhereNoPartDoes(t *testing.T) {
	s := graph.NewSession()
	wantNext(t, s, justA, declaresA)
	heavyNote := func(data []byte) int { return byLines(data) + 10*bytes.Count(data, []byte("cut=")) }
	got, err := s.Pack(justA, 3, heavyNote)
	wantText(t, got, err, " budget=3 tokens=3"+refersToA)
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
	wantError(t, err, "limit_exceeded", "the budget of 40 tokens is too small for the header, which takes 65")
	_, err = graph.Pack(justA, 0, nil)
	wantError(t, err, "limit_exceeded", "too small for the header")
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
	s, r := graph.NewSession(), graph.NewReceiver()
	read := func(want *graph.Payload, data []byte, err error) {
		check(t, err)
		got := of()
		check(t, r.Unmarshal(data, got))
		if !slices.Equal(got.Symbols, want.Symbols) {
			t.Fatalf("got %v from\n%s", got.Symbols, data)
		}
	}
	all := []*graph.Payload{justA}
	data, err := s.Pack(justA, 9, func(data []byte) int {
		other := of(fn(fmt.Sprint("other", len(all)), 1, 0))
		reply, err := s.Marshal(other)
		read(other, reply, err)
		all = append(all, other)
		return byLines(data)
	})
	read(justA, data, err)
	for _, g := range all {
		data, err = s.Marshal(g)
		read(g, data, err)
		if !bytes.Contains(data, []byte("previously")) {
			t.Errorf("declared again:\n%s", data)
		}
	}
}

func TestSessionSurvivesAPanickingCounter(t *testing.T) {
	s := graph.NewSession()
	defer func() {
		if got := recover(); got != "broken" {
			t.Errorf("recovered %v", got)
		}
		wantNext(t, s, justA, declares(3, "fn a 1.00 lsp"))
	}()
	_, _ = s.Pack(chain(3), 100, func([]byte) int { panic("broken") })
}
