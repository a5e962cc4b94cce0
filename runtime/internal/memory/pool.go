package memory

import "sync"

const (
	alwaysKeep = 1 << 20
	neverKeep  = 32 << 20
	maxStrikes = 4
)

// Usage follows how well a pooled object's buffers fit the values that pass through it.
type Usage struct{ strikes int }

// Keep reports whether an object that holds capacity bytes, and has just needed used of them,
// should go back to its pool. A steady run of large values keeps its buffers; after a single
// one they are dropped within a few calls, or at once if they are huge.
func (u *Usage) Keep(used, capacity int) bool {
	if capacity <= alwaysKeep || used >= capacity/8 {
		u.strikes = 0
	} else {
		u.strikes++
	}
	return capacity <= neverKeep && u.strikes < maxStrikes
}

// Push adds a zero element to a scratch slice, to be filled in place: copying one that was just built
// stalls the processor. It doubles a full slice, where append would leave four times its size as garbage.
func Push[T any](s *[]T) *T {
	n := len(*s)
	if n == cap(*s) {
		*s = append(*s, make([]T, n+1)...)
	}
	*s = (*s)[:n+1]
	var zero T
	(*s)[n] = zero
	return &(*s)[n]
}

// Memo keeps a result for each key until the program ends, so its keys must be few, as Go types are.
type Memo[K comparable, V any] struct{ results sync.Map }

// Get returns the result for key. Goroutines that meet a new key together may each compute it.
func (m *Memo[K, V]) Get(key K, compute func(K) V) V {
	result, ok := m.results.Load(key)
	if !ok {
		result, _ = m.results.LoadOrStore(key, compute(key))
	}
	return result.(V)
}
