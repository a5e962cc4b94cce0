package graph

import (
	"io"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// Header is what a stream says before its first symbol. Each field may be zero.
type Header struct {
	Tool     string
	Budget   int // only reported; a stream is not held to it
	PackRoot string
}

// Writer streams a graph whose size is not known in advance: first its symbols, then its edges, in
// the order they are given. Apart from a small buffer and a count for each distance, it holds only
// the index that edges need, which has the name and kind of each symbol. An edge takes no memory.
//
// An invalid item is an error that writes nothing, after which the stream can go on. An error in the
// header or of the io.Writer sticks, as does one for going over gcf.MaxOutputSize, or for an option
// that a stream cannot heed: gcf.Budget, gcf.Offset, gcf.Fields or gcf.Without.
// A Writer is not safe for concurrent use.
type Writer struct{ stream graphwire.Stream }

// NewWriter returns a Writer that writes to w.
func NewWriter(w io.Writer, h Header, opts ...gcf.Option) *Writer {
	g := graphwire.Graph{Content: graphwire.Content{Tool: h.Tool, Budget: h.Budget, PackRoot: h.PackRoot}}
	return &Writer{graphwire.NewStream(w, &g, config.New(opts))}
}

// WriteSymbol writes s. Each change of distance starts a group, so give the nearest symbols first.
// A symbol after an edge is an error, even if that edge was dropped as dangling.
func (w *Writer) WriteSymbol(s Symbol) error {
	return fault.AsError(w.stream.Symbol(graphwire.Symbol{Name: s.QualifiedName, Kind: s.Kind, Score: s.Score, Provenance: s.Provenance, Distance: s.Distance}))
}

// WriteEdge writes an edge between two symbols that have been written.
func (w *Writer) WriteEdge(e Edge) error { return fault.AsError(w.stream.Edge(graphwire.Edge(e))) }

// Flush passes all that has been written on to the io.Writer.
func (w *Writer) Flush() error { return fault.AsError(w.stream.Flush()) }

// Close writes the trailer and flushes. It does not close the io.Writer, and calling it again
// writes nothing.
func (w *Writer) Close() error { return fault.AsError(w.stream.Close()) }
