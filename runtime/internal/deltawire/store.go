package deltawire

import (
	"context"
	"errors"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// version is what is kept of a result that has a root: a Set, a Graph or the outline of a tree.
type version interface {
	Root() string
	// stored returns a base that holds it.
	stored() *base
	// alike reports whether the two agree in all that a root does not hash.
	alike(other version) bool
	// unchanged returns the payload for a reader that already has this version.
	unchanged() []byte
}

// sinceFull is what a reader has applied since its last full payload.
type sinceFull struct{ Deltas, Bytes int }

// base is the record of a version that was sent in one scope. It has one of the three kinds.
type base struct {
	Set   *storedSet
	Graph *storedGraph
	Tree  *outline

	Since sinceFull
	// Doubted is when a version that is not alike was last sent under the same root. Replies get
	// lost, so until that one would have expired, an echo of the root does not say which is held.
	Doubted time.Time
}

type storedSet struct {
	Schema  Schema
	Rows    []byte
	Ends    []uint32 // of the cells in Rows
	Ordered bool
}

type storedGraph struct {
	Tool           string
	Budget, Tokens int
	Symbols        []graphwire.Symbol
	Edges          []graphwire.Edge
	Marks          map[Link]string
}

func (o *outline) stored() *base { return &base{Tree: o} }

func (s *Graph) stored() *base {
	return &base{Graph: &storedGraph{s.tool, s.budget, s.tokens, s.symbols, s.edges, s.marks}}
}

func (s *Set) stored() *base {
	ends := make([]uint32, len(s.rows.Cells))
	for i, c := range s.rows.Cells {
		ends[i] = c.End
	}
	return &base{Set: &storedSet{s.Schema, s.rows.Buf, ends, s.ordered}}
}

// version returns what b holds, which was stored under root.
func (b *base) version(root string) version {
	if g := b.Graph; g != nil {
		return &Graph{tool: g.Tool, budget: g.Budget, tokens: g.Tokens, symbols: g.Symbols, edges: g.Edges, marks: g.Marks, root: root}
	}
	if b.Set == nil {
		return b.Tree
	}
	s := &Set{Schema: b.Set.Schema, root: root, ordered: b.Set.Ordered}
	s.rows.Buf, s.rows.Cells = b.Set.Rows, make([]record.Cell, len(b.Set.Ends))
	for i, end := range b.Set.Ends {
		s.rows.Cells[i].End = end
	}
	return s
}

// held returns the base under the root that a reader echoes, or nil. ok is false if the store has failed.
func (p *Producer) held(ctx context.Context, r Request) (_ *base, ok bool) {
	if r.PriorRoot == "" {
		return nil, true
	}
	b, err := store.Load[base](ctx, r.Shelf, r.PriorRoot)
	return b, err == nil || errors.Is(err, store.ErrNotStored)
}

// keep stores a version that is about to be sent. If that fails, the store may still have another
// version under the same root, so the reader must not be given the root.
func (p *Producer) keep(ctx context.Context, r Request, v version, since sinceFull) (ok bool) {
	b := v.stored()
	b.Since = since
	err := store.Update(ctx, r.Shelf, v.Root(), func(old *base) *base {
		switch {
		case old == nil:
		case v.alike(old.version(v.Root())):
			b.Doubted = old.Doubted
		default:
			b.Doubted = time.Now()
		}
		return b
	})
	return err == nil || errors.Is(err, store.ErrTooLarge)
}
