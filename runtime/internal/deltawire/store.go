package deltawire

import (
	"container/list"
	"strings"
	"sync"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// version is what is kept of a result that has a root: a Set, a Graph or the outline of a tree.
type version interface {
	Root() string
	// size is the memory that it holds, in bytes.
	size() int
	// alike reports whether the two agree in all that a root does not hash.
	alike(other version) bool
	// unchanged returns the payload for a reader that already has this version.
	unchanged() []byte
}

// bytesOf returns the memory that a slice holds, without what its elements point to.
func bytesOf[E any](s []E) int { return cap(s) * rawmem.SizeOf[E]() }

// sinceFull is what a reader has applied since its last full payload.
type sinceFull struct{ deltas, bytes int }

// base is a version that was sent in one scope.
type base struct {
	version
	sinceFull
	at      address
	used    time.Time
	inScope *list.Element // its place among the bases of its scope
	// doubted is when a version that is not alike was last sent under the same root. Replies get
	// lost, so until that one would have expired, an echo of the root does not say which is held.
	doubted time.Time
}

type address struct{ scope, root string }

// cost counts the bookkeeping too, so that many scopes with tiny sets stay within the bound.
func (b *base) cost() int {
	const overhead = 768
	return b.size() + len(b.at.scope) + overhead
}

// store keeps the bases that were used last, within a bound on their bytes and one on their age.
type store struct {
	limits *config.Delta

	mu     sync.Mutex
	bases  map[address]*list.Element
	order  list.List             // of *base, the last used first
	scopes map[string]*list.List // for each scope that has bases, their elements in order
	bytes  int
}

// get returns the base that a reader who echoes a root is known to hold, if there is one.
func (s *store) get(scope, root string) (_ base, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.trim()
	e := s.bases[address{scope, root}]
	if e == nil {
		return base{}, false
	}
	b := e.Value.(*base)
	b.used = time.Now()
	s.order.MoveToFront(e)
	return *b, b.doubted.IsZero() || time.Since(b.doubted) > s.limits.StoreAge
}

// put keeps a version that is about to be sent.
func (s *store) put(scope string, v version, since sinceFull) {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := &base{version: v, sinceFull: since, at: address{strings.Clone(scope), v.Root()}, used: time.Now()}
	if e := s.bases[b.at]; e != nil {
		old := s.remove(e)
		b.doubted = old.doubted
		if !v.alike(old.version) {
			b.doubted = b.used
		}
	}
	// One that can never fit must not push out all the others.
	if b.cost() > s.limits.StoreBytes {
		return
	}
	if s.bases == nil {
		s.bases, s.scopes = make(map[address]*list.Element), make(map[string]*list.List)
	}
	if s.scopes[scope] == nil {
		s.scopes[b.at.scope] = list.New()
	}
	e := s.order.PushFront(b)
	s.bases[b.at], b.inScope = e, s.scopes[scope].PushBack(e)
	s.bytes += b.cost()
	s.trim()
}

func (s *store) forget(scope string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.scopes[scope] != nil {
		s.remove(s.scopes[scope].Front().Value.(*list.Element))
	}
}

func (s *store) trim() {
	for e := s.order.Back(); e != nil; e = s.order.Back() {
		if s.bytes <= s.limits.StoreBytes && time.Since(e.Value.(*base).used) <= s.limits.StoreAge {
			return
		}
		s.remove(e)
	}
}

func (s *store) remove(e *list.Element) *base {
	b := s.order.Remove(e).(*base)
	delete(s.bases, b.at)
	siblings := s.scopes[b.at.scope]
	siblings.Remove(b.inScope)
	if siblings.Len() == 0 {
		delete(s.scopes, b.at.scope)
	}
	s.bytes -= b.cost()
	return b
}
