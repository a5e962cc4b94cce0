package mcpwire

import "sync"

// Waiting holds what is to be done with results that have not passed yet, by the ids of their requests or
// tasks. A cancelled request may never be answered, and a task may be fetched any number of times, so once
// there are too many the older half goes.
type Waiting[V any] struct {
	mu           sync.Mutex
	newer, older map[string]V
}

const mostWaiting = 1 << 16

// Put adds an entry.
func (w *Waiting[V]) Put(id string, v V) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.newer == nil || len(w.newer) == mostWaiting/2 {
		w.newer, w.older = map[string]V{}, w.newer
	}
	w.newer[id] = v
}

// Get returns an entry, or else the fallback.
func (w *Waiting[V]) Get(id string, fallback V) V {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, half := range []map[string]V{w.newer, w.older} {
		if v, ok := half[id]; ok {
			return v
		}
	}
	return fallback
}

// Delete removes an entry.
func (w *Waiting[V]) Delete(id string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.newer, id)
	delete(w.older, id)
}
