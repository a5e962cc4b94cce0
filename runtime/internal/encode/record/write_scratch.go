package record

import "github.com/gcfgen/gcfgen/runtime/internal/memory"

// scratch is memory that lives as long as one value is being written.
type scratch struct {
	text   []byte
	stores []store // one for each type of element, of which a program has few
	bytes  int     // the capacity of all stores
	lent   int     // how much of that is in use
}

type store interface{ reset() }

// typedStore hands out slices of one element type.
type typedStore[T any] struct{ items []T }

func (s *typedStore[T]) reset() {
	clear(s.items)
	s.items = s.items[:0]
}

// Borrow returns n zero values, in a slice that is not nil, which stay valid until w is reset. Once w has
// seen a value of the same size, it does not allocate.
func Borrow[T any](w *Writer, n int) []T {
	var s *typedStore[T]
	for i := 0; s == nil; i++ {
		if i == len(w.scratch.stores) {
			w.scratch.stores = append(w.scratch.stores, new(typedStore[T]))
		}
		s, _ = w.scratch.stores[i].(*typedStore[T])
	}
	if cap(s.items)-len(s.items) <= n {
		// Slices handed out earlier keep the old array alive for as long as they need it.
		size := 2*cap(s.items) + n + 1
		w.scratch.bytes += (size - cap(s.items)) * memory.SizeOf[T]()
		s.items = make([]T, 0, size)
	}
	start := len(s.items)
	w.scratch.lent += n * memory.SizeOf[T]()
	s.items = s.items[:start+n]
	return s.items[start : start+n : start+n]
}

// Copy is Borrow for a copy of some items.
func Copy[T any](w *Writer, items []T) []T { return append(Borrow[T](w, len(items))[:0], items...) }
