package record

import "reflect"

// scratch is memory that lives as long as one value is being written.
type scratch struct {
	text   []byte
	stores map[any]store // by a nil pointer to the element type
	dirty  []store
	bytes  int // the capacity of all stores
}

type store interface{ reset() }

// typedStore hands out slices of one element type.
type typedStore[T any] struct {
	items []T
	dirty bool
}

func (s *typedStore[T]) reset() {
	clear(s.items)
	s.items, s.dirty = s.items[:0], false
}

// Borrow returns n zero values that stay valid until w is finished. Once w has seen a value
// of the same size, it does not allocate.
func Borrow[T any](w *Writer, n int) []T {
	key := any((*T)(nil))
	s, _ := w.scratch.stores[key].(*typedStore[T])
	if s == nil {
		if w.scratch.stores == nil {
			w.scratch.stores = make(map[any]store)
		}
		s = new(typedStore[T])
		w.scratch.stores[key] = s
	}
	if !s.dirty {
		s.dirty = true
		w.scratch.dirty = append(w.scratch.dirty, s)
	}
	if cap(s.items)-len(s.items) < n {
		// Slices handed out earlier keep the old array alive for as long as they need it.
		size := 2*cap(s.items) + n
		w.scratch.bytes += (size - cap(s.items)) * int(reflect.TypeFor[T]().Size())
		s.items = make([]T, 0, size)
	}
	start := len(s.items)
	s.items = s.items[:start+n]
	return s.items[start : start+n : start+n]
}

func (s *scratch) reset() {
	for _, used := range s.dirty {
		used.reset()
	}
	s.dirty = s.dirty[:0]
}

func (s *scratch) size() int { return cap(s.text) + s.bytes }
