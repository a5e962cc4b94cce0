package proxy

import "sync"

// edits holds those that wait for a result. A cancelled request may never be answered, and a task may be
// fetched any number of times, so once there are too many the older half goes.
type edits struct {
	mu           sync.Mutex
	newer, older map[string]edit
}

const mostEdits = 1 << 16

func (e *edits) put(id string, change edit) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.newer == nil || len(e.newer) == mostEdits/2 {
		e.newer, e.older = map[string]edit{}, e.newer
	}
	e.newer[id] = change
}

// get returns an edit that changes nothing if there is none.
func (e *edits) get(id string) edit {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, change := range []edit{e.newer[id], e.older[id]} {
		if change != nil {
			return change
		}
	}
	return func(result []byte) []byte { return result }
}

func (e *edits) delete(id string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.newer, id)
	delete(e.older, id)
}
