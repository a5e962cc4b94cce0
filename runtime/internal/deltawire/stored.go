package deltawire

import (
	"slices"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// This file has the form in which bases are stored. Replicas of different releases read it, so neither
// the order of the fields nor the numbers of the kinds may change.

// version is what a producer keeps of a result that has a root: a set, a graph or a treeVersion.
type version interface {
	// code writes or reads what deltas need of it.
	code(c *store.Coder)
	// sameAs reports whether two versions with one root agree in all that the root does not hash.
	sameAs(other version) bool
}

const (
	setKind uint = iota
	graphKind
	treeKind
)

// base is a version that was sent in one scope.
type base struct {
	kind uint
	version
	sinceFull
	// ambiguousSince is when a version that differs was last sent under the same root. Replies get
	// lost, so an echo of the root then does not say which the reader has.
	ambiguousSince time.Time
}

// sinceFull is what a reader has applied since its last full payload.
type sinceFull struct{ deltas, bytes int }

// Code implements store.Record.
func (b *base) Code(c *store.Coder) {
	store.Number(c, &b.kind)
	if b.version == nil {
		b.version = []version{setKind: new(set), graphKind: new(graph), treeKind: new(treeVersion)}[min(b.kind, treeKind)]
	}
	b.code(c)
	store.Number(c, &b.deltas, &b.bytes)
	c.Time(&b.ambiguousSince)
}

// code stores the tokens as one text, with a bar after each, and then 0 and the offset after each bar: the
// rows 1|a and 2|bc are "1|a|2|bc|" and 0, 2, 4, 6, 9.
func (s *set) code(c *store.Coder) {
	tokens := slices.Concat(s.rows...)
	text, ends := make([]byte, 0, 8*len(tokens)), make([]int, 1, 1+len(tokens))
	for _, token := range tokens {
		text = append(append(text, token...), '|')
		ends = append(ends, len(text))
	}
	c.Strings(&s.root)
	codeNames(c, &s.Columns)
	store.Number(c, &s.Key)
	c.Bytes(&text)
	store.List(c, &ends, func(end *int) { store.Number(c, end) })
	if s.rows == nil && len(s.Columns) > 0 {
		tokens = slices.Grow(tokens, len(ends))
		for i := 1; i < len(ends); i++ {
			tokens = append(tokens, memory.String(text[ends[i-1]:ends[i]-1]))
		}
		s.rows = slices.Collect(slices.Chunk(tokens, len(s.Columns)))
	}
}

func (g *graph) code(c *store.Coder) {
	c.Strings(&g.PackRoot, &g.Tool)
	store.Number(c, &g.Budget, &g.Tokens)
	store.List(c, &g.Symbols, func(s *graphwire.Symbol) {
		c.Strings(&s.Name, &s.Kind, &s.Provenance)
		c.Float(&s.Score)
		store.Number(c, &s.Distance)
	})
	store.List(c, &g.Edges, func(e *graphwire.Edge) { c.Strings(&e.Source, &e.Target, &e.Type, &e.Status) })
}

func (t *treeVersion) code(c *store.Coder) {
	c.Strings(&t.root)
	codeNames(c, &t.path)
	codeNames(c, &t.key)
	c.Bool(&t.hasRows)
	codeFingerprints(c, &t.rows)
	codeFingerprints(c, &t.around)
}

func codeNames(c *store.Coder, names *[]string) {
	store.List(c, names, func(name *string) { c.Strings(name) })
}

func codeFingerprints(c *store.Coder, all *[]fingerprint) {
	store.List(c, all, func(f *fingerprint) {
		c.Strings(&f.name, &f.content)
		codeFingerprints(c, &f.members)
	})
}
