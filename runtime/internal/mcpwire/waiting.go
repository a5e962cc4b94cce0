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

// Get returns an entry, or else the zero V.
func (w *Waiting[V]) Get(id string) V {
	w.mu.Lock()
	defer w.mu.Unlock()
	if v, ok := w.newer[id]; ok {
		return v
	}
	return w.older[id]
}

// Delete removes an entry.
func (w *Waiting[V]) Delete(id string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.newer, id)
	delete(w.older, id)
}
