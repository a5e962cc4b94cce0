package store

import (
	"bytes"
	"container/list"
	"context"
	"errors"
	"strings"
	"sync"
	"time"
)

// ErrTooLarge says that a Memory has dropped a value that could never fit, and the one that it was to replace.
var ErrTooLarge = errors.New("it is larger than the whole store; delta.MaxStoreBytes sets that size")

// Memory is a delta.Store of the values that were used last, within a bound on their bytes and one on their age.
type Memory struct {
	MaxBytes int
	MaxAge   time.Duration

	mu     sync.Mutex
	scopes map[string]map[string]*list.Element // the elements of order, by scope and name
	order  list.List                           // of *item, the last used first
	bytes  int
}

type item struct {
	scope, name string
	value       []byte
	used        time.Time
}

// overhead stands for the bookkeeping of an item, so that many scopes with tiny values stay within the bound.
const overhead = 512

func (i *item) cost() int { return cap(i.value) + len(i.scope) + len(i.name) + overhead }

// Get implements delta.Store.
func (m *Memory) Get(_ context.Context, scope, name string) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.trim()
	e := m.scopes[scope][name]
	if e == nil {
		return nil, ErrNotStored
	}
	found := e.Value.(*item)
	found.used = time.Now()
	m.order.MoveToFront(e)
	return found.value, nil
}

// Swap implements delta.Store.
func (m *Memory) Swap(_ context.Context, scope, name string, old, value []byte) (swapped bool, _ error) {
	// Copies, since each may be part of something larger, which the bound would not count.
	next := &item{scope: strings.Clone(scope), name: strings.Clone(name), value: bytes.Clone(value), used: time.Now()}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.trim()
	switch e := m.scopes[scope][name]; {
	case (e == nil) != (old == nil), e != nil && !bytes.Equal(e.Value.(*item).value, old):
		return false, nil
	case e != nil:
		m.remove(e)
	}
	// One that can never fit must not push out all the others.
	if next.cost() > m.MaxBytes {
		return false, ErrTooLarge
	}
	if m.scopes == nil {
		m.scopes = make(map[string]map[string]*list.Element)
	}
	if m.scopes[scope] == nil {
		m.scopes[next.scope] = make(map[string]*list.Element)
	}
	m.scopes[scope][next.name] = m.order.PushFront(next)
	m.bytes += next.cost()
	m.trim()
	return true, nil
}

// Forget implements delta.Store.
func (m *Memory) Forget(_ context.Context, scope string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, e := range m.scopes[scope] {
		m.remove(e)
	}
	return nil
}

func (m *Memory) trim() {
	for m.order.Len() > 0 && (m.bytes > m.MaxBytes || time.Since(m.order.Back().Value.(*item).used) > m.MaxAge) {
		m.remove(m.order.Back())
	}
}

func (m *Memory) remove(e *list.Element) {
	gone := m.order.Remove(e).(*item)
	delete(m.scopes[gone.scope], gone.name)
	if len(m.scopes[gone.scope]) == 0 {
		delete(m.scopes, gone.scope)
	}
	m.bytes -= gone.cost()
}
