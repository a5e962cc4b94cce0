package pool

import "sync"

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
