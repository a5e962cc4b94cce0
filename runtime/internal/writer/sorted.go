package writer

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/scan"
)

// keySorter puts the keys of a Go map in order (spec 7.11).
type keySorter struct {
	entries []MapKey
	names   []string
	text    []byte
}

// MapKey is a member name and the position at which it was given.
type MapKey struct {
	name  string
	head  uint64 // the first bytes of the name, which mostly settle a comparison
	Index int
}

func (k *keySorter) size() int { return 32*cap(k.entries) + 16*cap(k.names) + cap(k.text) }

// AddKey gives one name of the map that SortedObject is about to start.
func AddKey(w *Writer, name string) {
	var head uint64
	if len(name) >= 8 {
		head = bits.ReverseBytes64(scan.Word(name))
	} else {
		for i := range len(name) {
			head |= uint64(name[i]) << (56 - 8*i)
		}
	}
	w.keys.entries = append(w.keys.entries, MapKey{name, head, len(w.keys.entries)})
}

// AddKeyBytes is AddKey for a name that is copied.
func AddKeyBytes(w *Writer, name []byte) {
	start := len(w.keys.text)
	w.keys.text = append(w.keys.text, name...)
	AddKey(w, scalar.View(w.keys.text[start:]))
}

// DropKeys forgets the names given so far.
func DropKeys(w *Writer) {
	k := &w.keys
	for i := range k.entries {
		k.entries[i].name = ""
	}
	clear(k.names)
	k.entries, k.names, k.text = k.entries[:0], k.names[:0], k.text[:0]
}

// SortedObject is Object for the names that AddKey gave. It returns the order in which the values
// are due, which is valid until the next AddKey.
func SortedObject(w *Writer) (order []MapKey, ok bool) {
	k := &w.keys
	order = k.entries
	if ok = w.open(&pending, '|'); ok {
		slices.SortFunc(order, func(a, b MapKey) int {
			if a.head != b.head {
				return cmp.Compare(a.head, b.head)
			}
			return strings.Compare(a.name, b.name)
		})
		for _, e := range order {
			k.names = append(k.names, e.name)
		}
		l := w.cur
		if s := w.shapeOf(l, k.names); s != nil {
			l.nodes[len(l.nodes)-1].shape = s
		} else {
			w.End()
			ok = false
		}
	}
	DropKeys(w)
	return order, ok
}
