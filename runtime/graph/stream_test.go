package graph_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

func TestStreamedAndBufferedDecodeAlike(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		g := drawGraph(t)
		g.Tokens = 0
		stream := func(g *graph.Payload) *graph.Payload {
			var out bytes.Buffer
			w := graph.NewWriter(&out, graph.Header{Tool: g.Tool, Budget: g.Budget, PackRoot: g.PackRoot})
			for _, s := range g.Symbols {
				check(t, w.WriteSymbol(s))
			}
			for _, e := range g.Edges {
				check(t, w.WriteEdge(e))
			}
			check(t, w.Close())
			return decoded(t, out.Bytes())
		}
		buffered, err := g.MarshalGCF()
		check(t, err)
		wantGraph(t, stream(sorted(g)), decoded(t, buffered))
		wantGraph(t, stream(g), received(g))
	})
}

func TestStreamGoesOnAfterAnInvalidItem(t *testing.T) {
	var out bytes.Buffer
	w := graph.NewWriter(&out, graph.Header{})
	check(t, w.WriteSymbol(fn("a", 1, 0)))
	wantError(t, w.WriteSymbol(fn("b", math.NaN(), 1)), "unsupported_value", `symbols[1]: symbol "b": the score is NaN`)
	wantError(t, w.WriteSymbol(fn("a", 1, 2)), "duplicate_symbol", "occurs twice")
	wantError(t, w.WriteEdge(calls("a", "b")), "unknown_edge_reference", `edges[0]: no symbol is named "b"`)
	check(t, w.WriteSymbol(fn("b", 1, 0)))
	check(t, w.WriteSymbol(ofKind("type", "b")))
	wantError(t, w.WriteEdge(calls("a", "b")), "ambiguous_edge", `"b"`)
	wantError(t, w.WriteEdge(graph.Edge{Source: "a", Target: "a"}), "unsupported_value", "the edge type \"\" is empty")
	check(t, w.WriteEdge(calls("a", "a")))
	wantError(t, w.WriteSymbol(fn("c", 1, 0)), "unsupported_value", `"c" comes after an edge; write all symbols first`)
	check(t, w.Close())
	wantError(t, w.WriteEdge(calls("a", "a")), "unsupported_value", "the stream is closed")
	err := w.Close()
	wantText(t, out.Bytes(), err, oneA+"@1 fn b 1.00 lsp\n@2 type b 1.00 lsp\n## edges [?]\n@0<@0 calls\n##! summary symbols=3 edges=1 counts=3,1\n")
}

func TestStreamFlushesAndCounts(t *testing.T) {
	var out bytes.Buffer
	w := graph.NewWriter(&out, graph.Header{}, graph.LabeledCounts(), graph.DropDanglingEdges())
	check(t, w.WriteSymbol(fn("a", 1, 0)))
	err := w.Flush()
	wantText(t, out.Bytes(), err, oneA)
	check(t, errors.Join(w.WriteSymbol(fn("b", 1, 1)), w.WriteSymbol(fn("c", 1, 0)), w.WriteEdge(calls("a", "z"))))
	err = w.Close()
	wantText(t, out.Bytes(), err, oneA+"## related\n@1 fn b 1.00 lsp\n## targets\n@2 fn c 1.00 lsp\n##! summary symbols=3 edges=0 counts=targets:2,related:1,edges:0\n")
}

func TestStreamWithABadHeaderWritesNothing(t *testing.T) {
	var out bytes.Buffer
	w := graph.NewWriter(&out, graph.Header{Tool: "a b"})
	for _, err := range []error{w.WriteSymbol(fn("a", 1, 0)), w.Flush(), w.Close()} {
		wantError(t, err, "unsupported_value", `the tool "a b"`)
	}
	if out.Len() > 0 {
		t.Errorf("wrote %q", &out)
	}
}

func TestRequireCompleteReportsEveryTruncation(t *testing.T) {
	var stream bytes.Buffer
	w := graph.NewWriter(&stream, graph.Header{})
	check(t, errors.Join(w.WriteSymbol(fn("a", 1, 0)), w.WriteEdge(calls("a", "a")), w.Close()))
	buffered, err := chain(3).MarshalGCF()
	check(t, err)
	for _, data := range [][]byte{stream.Bytes(), buffered} {
		check(t, gcf.Unmarshal(data, of(), gcf.RequireComplete()))
		for n := range data {
			if err := gcf.Unmarshal(data[:n], of(), gcf.RequireComplete()); !errors.Is(err, gcf.ErrTruncated) {
				t.Errorf("got %v for %q", err, data[:n])
			}
		}
	}
}

// failsOnce would take every write but the first.
type failsOnce struct{ writes int }

func (f *failsOnce) Write(p []byte) (int, error) {
	if f.writes++; f.writes == 1 {
		return 0, io.ErrClosedPipe
	}
	return len(p), nil
}

func TestStreamWriteErrorSticks(t *testing.T) {
	var out failsOnce
	w := graph.NewWriter(&out, graph.Header{})
	var last error
	for _, s := range chain(1000).Symbols {
		last = w.WriteSymbol(s)
	}
	for _, err := range []error{last, w.WriteEdge(calls("a", "a")), w.Flush(), w.Close(), w.Close()} {
		if !errors.Is(err, io.ErrClosedPipe) || out.writes != 1 {
			t.Errorf("got %v after %d writes", err, out.writes)
		}
	}
}

func TestStreamMendsItsHeader(t *testing.T) {
	var out bytes.Buffer
	err := graph.NewWriter(&out, graph.Header{Tool: "a\xff", PackRoot: "\xff"}).Close()
	wantText(t, out.Bytes(), err, " tool=a\uFFFD pack_root=\uFFFD\n##! summary symbols=0 edges=0 counts=0\n")
}

// Otherwise an edge that came too early would be lost, though both its ends are in the graph.
func TestStreamRefusesASymbolAfterADroppedEdge(t *testing.T) {
	w := graph.NewWriter(io.Discard, graph.Header{}, graph.DropDanglingEdges())
	check(t, w.WriteSymbol(fn("a", 1, 0)))
	check(t, w.WriteEdge(calls("a", "b")))
	wantError(t, w.WriteSymbol(fn("b", 1, 0)), "unsupported_value", "write all symbols first")
}

func TestStreamWithNowhereToWrite(t *testing.T) {
	for want, w := range map[string]*graph.Writer{"graph.NewWriter": {}, "io.Writer of the stream is nil": graph.NewWriter(nil, graph.Header{})} {
		for _, err := range []error{w.WriteSymbol(fn("a", 1, 0)), w.WriteEdge(calls("a", "a")), w.Flush(), w.Close()} {
			wantError(t, err, "unsupported_value", want)
		}
	}
}
