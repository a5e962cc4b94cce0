package graph_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

const (
	inSession = " symbols=1 session=true\n## targets\n"
	declaresA = inSession + "@0 fn a 1.00 lsp\n"
	refersToA = inSession + "@0  # previously transmitted\n"
	fullA     = " symbols=1" + oneA
)

var justA = of(fn("a", 1, 0))

func wantNext(t *testing.T, s *graph.Session, g *graph.Payload, want string) {
	t.Helper()
	got, err := s.Marshal(g)
	wantText(t, got, err, want)
}

func declares(id int, symbol string) string { return fmt.Sprintf("%s@%d %s\n", inSession, id, symbol) }
func refersTo(id int) string                { return declares(id, " # previously transmitted") }
func outside(id int) string {
	return strings.Replace(declares(id, "fn a 1.00 lsp"), " session=true", "", 1)
}

func wantSent(t *testing.T, s *graph.Session, size int, a bool) {
	t.Helper()
	if s.Size() != size || s.Transmitted("a") != a {
		t.Fatalf("got size %d and a sent: %t; want %d and %t", s.Size(), s.Transmitted("a"), size, a)
	}
}

func TestSessionIdentity(t *testing.T) {
	s := graph.NewSession()
	wantNext(t, s, justA, declaresA)
	wantNext(t, s, of(ofKind("fn", "a")), refersToA)
	wantNext(t, s, of(fn("a", 1.001, 0)), refersToA)
	wantNext(t, s, of(fn("a", 0.5, 0)), declares(1, "fn a 0.50 lsp"))
	wantNext(t, s, of(graph.Symbol{QualifiedName: "a", Kind: "fn", Score: 0.5, Provenance: "ast"}), declares(2, "fn a 0.50 ast"))
	wantNext(t, s, of(ofKind("type", "a")), declares(3, "type a 1.00 lsp"))
	wantSent(t, s, 2, true)
	s.Reset()
	wantSent(t, s, 0, false)
	wantNext(t, s, justA, declares(4, "fn a 1.00 lsp"))
}

func TestLostReplyIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		reset bool
		lost  *graph.Payload
	}{"after a reset": {true, of(fn("b", 1, 0))}, "with a new score": {false, of(fn("a", 0.5, 0))}} {
		t.Run(name, func(t *testing.T) {
			s, r := graph.NewSession(), graph.NewReceiver()
			send := func(g *graph.Payload) []byte {
				data, err := s.Marshal(g)
				check(t, err)
				return data
			}
			check(t, r.Unmarshal(send(justA), of()))
			if c.reset {
				s.Reset()
			}
			send(c.lost)
			wantError(t, r.Unmarshal(send(c.lost), of()), "unknown_reference", "@1")
		})
	}
}

func TestNoRedeclare(t *testing.T) {
	s := graph.NewSession(graph.NoRedeclare())
	wantNext(t, s, justA, declaresA)
	wantNext(t, s, of(fn("a", 0.5, 0)), refersToA)
}

func TestFailureRecordsNothing(t *testing.T) {
	s := graph.NewSession()
	_, err := s.Marshal(linked(of(fn("b", 1, 0), fn("a", 1, 0)), calls("a", "c")))
	wantError(t, err, "unknown_edge_reference", `"c"`)
	for _, v := range []any{nil, 1, (*graph.Payload)(nil), &struct{ A int }{}} {
		_, err = s.Marshal(v)
		wantError(t, err, "unsupported_type", "not a graph")
	}
	wantSent(t, s, 0, false)
	wantNext(t, s, justA, declaresA)
}

func TestEdgeToAnEarlierPayloadDangles(t *testing.T) {
	s := graph.NewSession(graph.DropDanglingEdges())
	wantNext(t, s, justA, declaresA)
	wantNext(t, s, linked(of(fn("b", 1, 0)), calls("b", "a")), inSession+"@1 fn b 1.00 lsp\n")
}

func TestPrepare(t *testing.T) {
	s := graph.NewSession()
	prepare := func(want string) func() {
		data, commit, err := s.Prepare(justA)
		wantText(t, data, err, want)
		return commit
	}
	late, overtaken, commit := prepare(declaresA), prepare(declaresA), prepare(declaresA)
	wantSent(t, s, 0, false)
	commit()
	commit()
	wantSent(t, s, 1, true)
	prepare(refersToA)

	// An old declaration that arrives last does not cover the new one.
	wantNext(t, s, of(fn("a", 0.5, 0)), declares(1, "fn a 0.50 lsp"))
	overtaken()
	wantNext(t, s, of(fn("a", 0.5, 0)), refersTo(1))

	// One from before a reset does not count.
	s.Reset()
	late()
	wantSent(t, s, 0, false)
}

func TestSymbolLimit(t *testing.T) {
	s := graph.NewSession(graph.MaxSessionSymbols(1))
	wantNext(t, s, of(fn("b", 1, 0)), declares(0, "fn b 1.00 lsp"))
	wantNext(t, s, justA, outside(1))
	wantSent(t, s, 0, false)
	wantNext(t, s, justA, declares(2, "fn a 1.00 lsp"))
	wantNext(t, s, justA, refersTo(2))
}

func TestTimeLimits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := graph.NewSession(graph.MaxIdle(time.Minute), graph.MaxLifetime(3*time.Minute))
		time.Sleep(time.Hour) // the clocks start with the first payload
		wantNext(t, s, justA, declaresA)
		time.Sleep(time.Minute + 1)
		wantSent(t, s, 0, false)
		wantNext(t, s, justA, outside(1))
		wantNext(t, s, justA, declares(2, "fn a 1.00 lsp"))
		for range 3 {
			time.Sleep(time.Minute)
			wantNext(t, s, justA, refersTo(2))
		}
		time.Sleep(time.Nanosecond)
		wantNext(t, s, justA, outside(3))
	})
}

func TestReceiverRefuses(t *testing.T) {
	r := graph.NewReceiver(graph.MaxSessionSymbols(1))
	read := func(text string) error { return r.Unmarshal([]byte(start+text), new(graph.Payload)) }
	wantError(t, read(declaresA+"@1 fn b\n"), "invalid_node_line", "symbols[1]")
	wantError(t, r.Unmarshal([]byte(start+declaresA), new(int)), "type_mismatch", "")
	check(t, read(fullA))
	wantError(t, read(refersToA), "unknown_reference", "@0 has not been received")

	check(t, read(declaresA))
	check(t, read(inSession+"@1 fn b 1.00 lsp\n"))
	check(t, read(inSession+"@1  # previously transmitted\n"))
	wantError(t, read(refersToA), "unknown_reference", "@0")
}

func TestReceiverKeepsSeriesApart(t *testing.T) {
	var r graph.Receiver
	read := func(token, line string) string {
		var got graph.Payload
		if err := r.Unmarshal([]byte("GCF profile=graph session=true seen_token="+token+"\n## targets\n@0 "+line+"\n"), &got); err != nil {
			return "refused"
		}
		return got.Symbols[0].QualifiedName
	}
	const reference = " # previously transmitted"
	for i, step := range [][3]string{
		{"A-1", "fn a 1.00 lsp", "a"}, {"B-1", "fn b 1.00 lsp", "b"}, {"A-2", reference, "a"}, {"B-2", reference, "b"}, {"C-1", reference, "refused"},
		{"A-3", "fn a 1.00 lsp", "a"}, {"A-4", reference, "a"},
		{"A-5", "fn c 1.00 lsp", "c"}, {"A-6", reference, "refused"}, {"A-7", "fn c 1.00 lsp", "c"}, {"A-8", reference, "refused"},
	} {
		if got := read(step[0], step[1]); got != step[2] {
			t.Errorf("step %d: got %s, want %s", i, got, step[2])
		}
	}
}

func TestReceiverReportsEveryTruncation(t *testing.T) {
	data, err := graph.NewSession().Marshal(chain(6))
	check(t, err)
	for n := range data {
		if err := graph.NewReceiver().Unmarshal(bytes.Clone(data[:n]), new(graph.Payload)); !errors.Is(err, gcf.ErrTruncated) {
			t.Errorf("got %v for %q", err, data[:n])
		}
	}
}

func TestZeroSessionAndReceiver(t *testing.T) {
	var s graph.Session
	var r graph.Receiver
	for range 2 {
		data, err := s.Marshal(justA)
		check(t, err)
		var got graph.Payload
		check(t, r.Unmarshal(data, &got))
		wantGraph(t, &got, justA)
		wantSent(t, &s, 1, true)
	}
}
