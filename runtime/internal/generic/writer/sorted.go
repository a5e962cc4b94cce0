package writer

import (
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// keySorter puts the keys of a Go map in order (spec 7.11).
type keySorter struct {
	entries, spare []MapKey
	given, sorted  []string
	text           []byte
}

func (k *keySorter) size() int {
	return 16*(cap(k.entries)+cap(k.spare)+cap(k.given)+cap(k.sorted)) + cap(k.text)
}

// AddKey gives one name of the map that SortedObject is about to start.
func AddKey(w *Writer, name string) {
	k := &w.keys
	k.entries, k.given = append(k.entries, MapKey{Index: len(k.given)}), append(k.given, name)
}

// AddKeyBytes is AddKey for a name that is copied.
func AddKeyBytes(w *Writer, name []byte) {
	start := len(w.keys.text)
	w.keys.text = append(w.keys.text, name...)
	AddKey(w, rawmem.String(w.keys.text[start:]))
}

// DropKeys forgets the names given so far.
func DropKeys(w *Writer) {
	k := &w.keys
	clear(k.given)
	clear(k.sorted)
	k.entries, k.given, k.sorted, k.text = k.entries[:0], k.given[:0], k.sorted[:0], k.text[:0]
}

// SortedObject is Object for the names that AddKey gave. It returns the order in which the values
// are due, which is valid until the next AddKey.
func SortedObject(w *Writer) (order []MapKey, ok bool) {
	k := &w.keys
	order = k.entries
	ok = w.open(&pending, '|')
	if ok {
		for i, name := range k.given {
			order[i].head = headOf(name, 0)
		}
		k.sort(order, 0)
		for _, e := range order {
			k.sorted = append(k.sorted, k.given[e.Index])
		}
		l := w.cur
		if s := w.shapeOf(k.sorted); s != nil {
			l.Nodes[len(l.Nodes)-1].Shape = s
		} else {
			w.End()
			ok = false
		}
	}
	DropKeys(w)
	return order, ok
}
