package deltawire

import (
	"context"
	"errors"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// version is what is kept of a result that has a root: a Set, a Graph or the sketch of a tree.
type version interface {
	Root() string
	// code writes or reads what deltas need of it, and kind says which type does that.
	code(c *store.Coder)
	kind() int
	// alike reports whether the two agree in all that a root does not hash.
	alike(other version) bool
	// unchanged returns the payload for a reader that already has this version.
	unchanged() []byte
}

const (
	setKind = iota
	graphKind
	treeKind
)

func (*Set) kind() int    { return setKind }
func (*Graph) kind() int  { return graphKind }
func (*sketch) kind() int { return treeKind }

// sinceFull is what a reader has applied since its last full payload.
type sinceFull struct{ deltas, bytes int }

// base is the record of a version that was sent in one scope.
type base struct {
	version
	sinceFull
	// doubted is when a version that is not alike was last sent under the same root. Replies get
	// lost, so an echo of the root then does not say which is held.
	doubted time.Time
}

// Code implements store.Record.
func (b *base) Code(c *store.Coder) {
	var kind int
	if b.version != nil {
		kind = b.kind()
	}
	store.Number(c, &kind)
	switch {
	case b.version != nil:
	case kind == setKind:
		b.version = new(Set)
	case kind == graphKind:
		b.version = new(Graph)
	default:
		b.version = new(sketch)
	}
	b.code(c)
	store.Number(c, &b.deltas)
	store.Number(c, &b.bytes)
	c.Time(&b.doubted)
}

func codeNames(c *store.Coder, names *[]string) {
	store.List(c, names, func(name *string) { c.Strings(name) })
}

func (s *Set) code(c *store.Coder) {
	c.Strings(&s.root)
	codeNames(c, &s.Columns)
	store.Number(c, &s.Key)
	c.Bytes(&s.rows.Buf)
	store.List(c, &s.rows.Cells, func(cell *record.Cell) { store.Number(c, &cell.End) })
}

func (s *Graph) code(c *store.Coder) {
	c.Strings(&s.root, &s.tool)
	store.Number(c, &s.budget)
	store.Number(c, &s.tokens)
	store.List(c, &s.symbols, func(sym *graphwire.Symbol) {
		c.Strings(&sym.Name, &sym.Kind, &sym.Provenance)
		c.Float(&sym.Score)
		store.Number(c, &sym.Distance)
	})
	store.List(c, &s.edges, func(e *graphwire.Edge) { c.Strings(&e.Source, &e.Target, &e.Type, &e.Status) })
	if s.marks == nil {
		s.markLinks()
	}
}

func (o *sketch) code(c *store.Coder) {
	c.Strings(&o.PackRoot)
	codeNames(c, &o.Way)
	codeNames(c, &o.Key)
	c.Bool(&o.HasRows)
	codeEntries(c, &o.Rows)
	codeEntries(c, &o.Around)
}

func codeEntries(c *store.Coder, entries *[]entry) {
	store.List(c, entries, func(e *entry) {
		c.Strings(&e.Name, &e.Hash)
		codeEntries(c, &e.Members)
	})
}

// held returns the base under the root that a reader echoes, or nil. ok is false if the store has failed.
func (p *Producer) held(ctx context.Context, r Request) (_ *base, ok bool) {
	if r.PriorRoot == "" {
		return nil, true
	}
	b, err := store.Load[base](ctx, r.Shelf, r.PriorRoot)
	return b, err == nil || errors.Is(err, store.ErrNotStored)
}

// inDoubt reports whether an echo of the root of b may stand for another version. In the producer's own
// memory that ends when the other would have expired. Nothing says when that is in a store from outside.
func (p *Producer) inDoubt(b *base) bool {
	c := &p.Config.Delta
	return !b.doubted.IsZero() && (c.Store != nil || time.Since(b.doubted) <= c.StoreAge)
}

// keep stores a version that is about to be sent. If that fails, the store may still have another
// version under the same root, so the reader must not be given the root.
func (p *Producer) keep(ctx context.Context, r Request, v version, since sinceFull) (ok bool) {
	err := store.Update(ctx, r.Shelf, v.Root(), func(old *base) *base {
		b := &base{version: v, sinceFull: since}
		switch {
		case old == nil:
		case v.alike(old.version):
			b.doubted = old.doubted
		default:
			b.doubted = time.Now()
		}
		return b
	})
	return err == nil || errors.Is(err, store.ErrTooLarge)
}
