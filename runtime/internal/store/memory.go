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
	items  map[address]*list.Element
	order  list.List             // of *item, the last used first
	scopes map[string]*list.List // for each scope that has items, their elements in order
	bytes  int
}

type address struct{ scope, name string }

type item struct {
	at      address
	value   []byte
	used    time.Time
	inScope *list.Element // its place among the items of its scope
}

// cost counts the bookkeeping too, so that many scopes with tiny values stay within the bound.
func (i *item) cost() int {
	const overhead = 512
	return cap(i.value) + len(i.at.scope) + len(i.at.name) + overhead
}

// Get implements delta.Store.
func (m *Memory) Get(_ context.Context, scope, name string) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.trim()
	e := m.items[address{scope, name}]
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
	next := &item{at: address{strings.Clone(scope), strings.Clone(name)}, value: bytes.Clone(value), used: time.Now()}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.trim()
	switch e := m.items[next.at]; {
	case (e == nil) != (old == nil), e != nil && !bytes.Equal(e.Value.(*item).value, old):
		return false, nil
	case e != nil:
		m.remove(e)
	}
	// One that can never fit must not push out all the others.
	if next.cost() > m.MaxBytes {
		return false, ErrTooLarge
	}
	if m.items == nil {
		m.items, m.scopes = make(map[address]*list.Element), make(map[string]*list.List)
	}
	if m.scopes[scope] == nil {
		m.scopes[next.at.scope] = list.New()
	}
	e := m.order.PushFront(next)
	m.items[next.at], next.inScope = e, m.scopes[scope].PushBack(e)
	m.bytes += next.cost()
	m.trim()
	return true, nil
}

// Forget implements delta.Store.
func (m *Memory) Forget(_ context.Context, scope string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for m.scopes[scope] != nil {
		m.remove(m.scopes[scope].Front().Value.(*list.Element))
	}
	return nil
}

func (m *Memory) trim() {
	for e := m.order.Back(); e != nil; e = m.order.Back() {
		if m.bytes <= m.MaxBytes && time.Since(e.Value.(*item).used) <= m.MaxAge {
			return
		}
		m.remove(e)
	}
}

func (m *Memory) remove(e *list.Element) {
	gone := m.order.Remove(e).(*item)
	delete(m.items, gone.at)
	siblings := m.scopes[gone.at.scope]
	siblings.Remove(gone.inScope)
	if siblings.Len() == 0 {
		delete(m.scopes, gone.at.scope)
	}
	m.bytes -= gone.cost()
}
