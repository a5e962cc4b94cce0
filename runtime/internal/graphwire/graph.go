// Package graphwire owns the graph profile (spec sections 5, 6 and 9): its order, its lines and its
// sessions. It works on one neutral Graph, to and from which generated code copies a user's type.
//
// Only what generated code calls is a method of Graph. The rest of the runtime uses functions.
package graphwire

import (
	"cmp"
	"slices"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Symbol is a node.
// It is stored, so its exported fields and their order must not change.
type Symbol struct {
	Name, Kind, Provenance string
	Score                  float64
	Distance               int
}

// Edge leads from one symbol to another, by their names.
// It is stored, so its exported fields and their order must not change.
type Edge struct{ Source, Target, Type, Status string }

// Content is what one payload says.
// It is stored, so its exported fields and their order must not change.
type Content struct {
	PackRoot, Tool string
	Budget, Tokens int
	Symbols        []Symbol
	Edges          []Edge
}

// Graph is the content of one payload, with the memory that reading or writing it takes.
type Graph struct {
	Content

	config *config.Config
	err    *fault.Error
	names  nameIndex
	ends   []ends      // for each edge
	ids    []uint32    // for each symbol, its ID in the payload
	byID   map[int]int // for an ID that was read and is not the index of its symbol, that index plus one
	order  sorter      // the symbols, in the order of the payload
	links  sorter      // likewise the edges
	stops  scalar.Stops
	out    []byte
	usage  memory.Usage
}

// ends are the symbols that an edge joins, as indexes. A dropped edge has the source -1.
type ends struct{ source, target int32 }

var pooled = sync.Pool{New: func() any { return &Graph{byID: make(map[int]int)} }}

// New returns an empty Graph. Finish or Release gives it back.
func New(c *config.Config) *Graph {
	g := pooled.Get().(*Graph)
	g.config = c
	return g
}

// Resize gives an empty graph that many zero symbols and edges.
func (g *Graph) Resize(symbols, edges int) {
	g.Symbols, g.Edges = resized(g.Symbols, symbols), resized(g.Edges, edges)
}

// Finish appends the payload to dst. On an error it returns dst unchanged. The Graph must not be
// used afterwards.
func (g *Graph) Finish(dst []byte) ([]byte, error) {
	dst, err := Append(dst, g)
	Release(g)
	return dst, fault.AsError(err)
}

// Release gives g back.
func Release(g *Graph) {
	// An item also takes room in the index, the sort keys and the stops.
	item := 2 * memory.SizeOf[Symbol]()
	used, capacity := len(g.Symbols)+len(g.Edges), cap(g.Symbols)+cap(g.Edges)
	if !g.usage.Keep(item*used+len(g.out), item*capacity+cap(g.out)) {
		return
	}
	Fill(g, Content{})
	g.names.reset()
	clear(g.byID)
	g.err, g.ids, g.out = nil, g.ids[:0], g.out[:0]
	pooled.Put(g)
}

// Fill replaces the content of g with a copy of c. What lies beyond the last symbol and edge is
// always zero, which is what lets Resize skip clearing.
func Fill(g *Graph, c Content) {
	clear(g.Symbols)
	clear(g.Edges)
	c.Symbols, c.Edges = append(g.Symbols[:0], c.Symbols...), append(g.Edges[:0], c.Edges...)
	g.Content = c
}

// Err returns the first error that Fail recorded.
func Err(g *Graph) *fault.Error { return g.err }

// Fail records an error in copying a value to or from g.
func Fail(g *Graph, err *fault.Error) { g.err = cmp.Or(g.err, err) }

// resized returns s with length n and any contents.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
