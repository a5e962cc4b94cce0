package graphwire

import (
	"sync"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// Session is the sending side of one conversation (spec section 9). It is safe for concurrent use.
type Session struct {
	settings

	mu          sync.Mutex
	entries     map[Identity]*entry
	delivered   map[string]int // by name, how many entries are confirmed
	size        int            // their sum
	epoch       int            // counts the resets
	began, used time.Time
	first, next uint32 // the IDs that have been given since the last reset
	lasting     bool   // see KeepIDs
}

// entry is what a session knows of one symbol. It gets its ID when a payload with it is written,
// but may be referred to only once such a payload is known to have arrived.
type entry struct {
	name       string
	id         uint32
	score      float64
	provenance string
	version    int // counts the changes of score and provenance
	confirmed  bool
}

// Size returns the number of symbols that are known to have arrived.
func (s *Session) Size() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.expired() {
		return 0
	}
	return s.size
}

// Transmitted reports whether a symbol of that name is known to have arrived.
func (s *Session) Transmitted(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.expired() && s.delivered[name] > 0
}

// Reset forgets everything.
func (s *Session) Reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reset()
}

func (s *Session) reset() {
	s.entries, s.delivered, s.size = nil, nil, 0
	s.first = s.outsideID()
	s.next = s.first
	s.epoch++
}

func (s *Session) expired() bool {
	return s.entries != nil && (time.Since(s.used) > s.Config().SessionIdle || time.Since(s.began) > s.Config().SessionLifetime)
}

// Encode appends the payload of g to dst. Its symbols count as sent once commit is called.
func (s *Session) Encode(dst []byte, g *Graph) (_ []byte, commit func(), _ *fault.Error) {
	if err := prepare(g); err != nil {
		return nil, nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	n := len(g.Symbols)
	plan := s.plan(g)
	plan.render(g, n)
	out, err := g.appendRendered(dst)
	if err != nil {
		return nil, nil, err
	}
	return out, s.accept(g, plan, n), nil
}

// plan is how a session would write a graph. Making one changes nothing.
type plan struct {
	entries []*entry // for each symbol, or nil for a new one
	bare    []bool
	next    uint32 // the first free ID
	outside uint32 // the first ID of a payload that belongs to no session
	room    int    // how many symbols, in order, the session can take; -1 if it has expired
}

func (s *Session) plan(g *Graph) *plan {
	p := &plan{entries: make([]*entry, len(g.Symbols)), bare: make([]bool, len(g.Symbols)), next: s.next, outside: s.outsideID(), room: -1}
	if s.expired() {
		return p
	}
	free, keepBare := s.Config().SessionSymbols-int(s.next-s.first), s.Config().KeepBare
	for p.room = 0; p.room < len(g.Symbols); p.room++ {
		i := g.order.keys[p.room].index()
		sym := &g.Symbols[i]
		r := s.entries[IdentityOf(sym)]
		bare := r != nil && r.confirmed && (keepBare || r.describes(sym))
		if s.lasting && r != nil && !bare && !r.describes(sym) {
			r = nil
		}
		if r == nil {
			free--
			if free < 0 {
				break
			}
		}
		p.entries[i], p.bare[i] = r, bare
	}
	return p
}

func (r *entry) describes(s *Symbol) bool {
	return r.score == roundScore(s.Score) && r.provenance == s.Provenance
}

// render writes the first n symbols of g. Past a limit of the session, or with no plan, they make
// a full payload that belongs to no session (spec 9.5).
func (p *plan) render(g *Graph, n int) {
	number(g, n)
	if p == nil {
		g.render(n, nil)
		return
	}
	if n > p.room {
		for _, k := range g.order.keys[:n] {
			g.ids[k.index()] += p.outside
		}
		g.render(n, nil)
		return
	}
	next := p.next
	for _, k := range g.order.keys[:n] {
		if r := p.entries[k.index()]; r != nil {
			g.ids[k.index()] = r.id
		} else {
			g.ids[k.index()] = next
			next++
		}
	}
	g.render(n, p.bare)
}
