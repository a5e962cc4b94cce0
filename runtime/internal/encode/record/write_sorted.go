package record

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// keySorter puts the keys of a Go map in order (spec 7.11).
type keySorter struct {
	entries, spare []MapKey
	given          []string // what is being sorted
	added, space   []string
	text           []byte
}

func (k *keySorter) size() int {
	return 16*(cap(k.entries)+cap(k.spare)+cap(k.added)+cap(k.space)) + cap(k.text)
}

// AddKey gives one name of a map, for SortedShape.
func AddKey(w *Writer, name string) { w.keys.added = append(w.keys.added, name) }

// AddKeyBytes is AddKey for a name that is copied.
func AddKeyBytes(w *Writer, name []byte) {
	start := len(w.keys.text)
	w.keys.text = append(w.keys.text, name...)
	AddKey(w, memory.String(w.keys.text[start:]))
}

// DropKeys forgets the names given so far.
func DropKeys(w *Writer) {
	k := &w.keys
	clear(k.added)
	k.added, k.text = k.added[:0], k.text[:0]
}

// SortedShape returns a shape with the names that AddKey gave, or nil after an error. It also returns the
// order in which their values are due, which is valid until the next sort.
func SortedShape(w *Writer) (_ *names.Shape, order []MapKey) {
	sorted, order := SortNames(w, w.keys.added)
	shape := ShapeOf(w, sorted)
	DropKeys(w)
	return shape, order
}

// NameSpace returns room for n names, which stays valid until w is reset. It is not nil.
func NameSpace(w *Writer, n int) []string {
	k := &w.keys
	if cap(k.space)-len(k.space) <= n {
		k.space = make([]string, 0, 2*cap(k.space)+n+1) // what was handed out keeps the old array alive
	}
	k.space = k.space[:len(k.space)+n]
	return k.space[len(k.space)-n:]
}

// SortNames returns a sorted copy of some names, and their order as SortedShape does.
func SortNames(w *Writer, given []string) (sorted []string, order []MapKey) {
	k := &w.keys
	k.given, k.entries = given, slices.Grow(k.entries[:0], len(given))[:len(given)]
	order, sorted = k.entries, NameSpace(w, len(given))
	for i, name := range given {
		order[i] = MapKey{headOf(name, 0), i}
	}
	k.sort(order, 0)
	for i, e := range order {
		sorted[i] = given[e.Index]
	}
	return sorted, order
}
