package graphwire

import (
	"cmp"
	"strings"
	"sync"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
)

// Session is the sending side of one conversation (spec section 9). It is safe for concurrent use.
//
// An ID stands for one symbol, with one score and provenance, for as long as the session exists: IDs go
// on after a reset, and a symbol that changes gets a new one. A reply that is lost, late or repeated can
// therefore leave a reference unresolved, but never resolve it wrongly.
type Session struct {
	settings

	mu sync.Mutex
	SessionState
	entries map[identity]*entry
	kinds   map[string]bool // of the entries, so that they can be found by name
	epoch   int             // counts the times that the reader's knowledge was given up
}

// Size returns the number of symbols that are known to have arrived.
func (s *Session) Size() (n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	current := !s.expired()
	for _, e := range s.entries {
		if e.arrived && current {
			n++
		}
	}
	return n
}

// Transmitted reports whether a symbol of that name is known to have arrived.
func (s *Session) Transmitted(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for kind := range s.kinds {
		if e := s.entries[identity{kind, name}]; e != nil && e.arrived {
			return !s.expired()
		}
	}
	return false
}

// Reset forgets all symbols.
func (s *Session) Reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reset()
}

func (s *Session) reset() {
	const highest = 1 << 30 // far within what a reader takes, and far beyond what it remembers
	if s.Next > highest {
		s.Next = 0
	}
	s.entries, s.First = nil, s.Next
	s.epoch++
}

// ReserveIDs returns the first of n IDs for the lines of a delta. The session never gives those.
func (s *Session) ReserveIDs(n int) (first int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Next += uint32(n)
	return int(s.Next) - n
}

func (s *Session) expired() bool {
	return s.entries != nil && (time.Since(s.Used) > s.Config().SessionIdle || time.Since(s.Began) > s.Config().SessionLifetime)
}

// Encode is the function [Encode] within the session. The symbols count as sent once commit is called.
func (s *Session) Encode(g *Graph) (_ []byte, commit func(), _ *fault.Error) {
	if err := cmp.Or(CheckOptions(g.config), prepare(g)); err != nil {
		return nil, nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.plan(g)
	// A budget's counter is the caller's code, so it runs without the lock. Another payload may be written
	// meanwhile, so this one takes all the IDs that it could need, and then gives back what it can.
	taken := p.next + p.number(g, len(g.Symbols))
	s.Next = taken
	n, err := renderWithinBudget(g, p, func(payload []byte) int {
		s.mu.Unlock()
		defer s.mu.Lock()
		return fit.Counter(g.config.Budget.Count)(payload)
	})
	data, tooLarge := g.appendRendered(nil)
	err = cmp.Or(err, tooLarge)
	if err != nil {
		n = 0
	}
	if s.Next == taken && s.epoch == p.epoch {
		s.Next = p.next + p.number(g, n)
	}
	if err != nil {
		return nil, nil, err
	}
	return data, s.accept(g, p, n), nil
}

// Committed counts a payload as sent at once, if there is one.
func Committed(data []byte, commit func(), err error) ([]byte, error) {
	if err == nil {
		commit()
	}
	return data, err
}

// Preview returns what Encode would write now without a budget, and leaves s as it is.
func (s *Session) Preview(g *Graph) ([]byte, *fault.Error) {
	if err := prepare(g); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.plan(g).render(g, len(g.Symbols))
	return g.appendRendered(nil)
}

// accept enters the symbols of the payload that was rendered last, and returns the function that
// records its arrival.
func (s *Session) accept(g *Graph, p *plan, n int) (commit func()) {
	if n > p.room {
		s.reset()
	}
	if s.epoch != p.epoch {
		return func() {}
	}
	s.Used = time.Now()
	if s.entries == nil {
		s.Began = s.Used
	}
	declared := make([]*entry, n)
	for i, k := range g.order.keys[:n] {
		declared[i] = p.entries[k.index]
		if sym := &g.Symbols[k.index]; declared[i] == nil {
			// Copies, since the caller's strings may be parts of something large.
			declared[i] = &entry{g.ids[k.index], strings.Clone(Abbreviate(sym.Kind)), strings.Clone(sym.Name), strings.Clone(sym.Provenance), roundScore(sym.Score), false}
			s.enter(declared[i])
		}
	}
	// After a reset these are not the session's entries, so a late commit does no harm.
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, e := range declared {
			e.arrived = true
		}
	}
}

// enter adds e, in place of any earlier entry for its symbol.
func (s *Session) enter(e *entry) {
	if s.entries == nil {
		s.entries, s.kinds = make(map[identity]*entry), make(map[string]bool)
	}
	s.entries[identity{e.Kind, e.Name}], s.kinds[e.Kind] = e, true
}

// plan is how a session would write a graph. Making one changes nothing.
type plan struct {
	entries []*entry // for each symbol, or nil for one that needs a new ID
	bare    []bool
	next    uint32 // the first free ID
	room    int    // how many symbols, in order, the session can take; -1 if it has expired
	epoch   int
}

func (s *Session) plan(g *Graph) *plan {
	p := &plan{entries: make([]*entry, len(g.Symbols)), bare: make([]bool, len(g.Symbols)), next: s.Next, room: -1, epoch: s.epoch}
	if s.expired() {
		return p
	}
	free := s.Config().SessionSymbols - int(s.Next-s.First)
	for p.room = 0; p.room < len(g.Symbols); p.room++ {
		i := g.order.keys[p.room].index
		sym := &g.Symbols[i]
		switch e := s.entries[identityOf(sym)]; {
		case e != nil && (e.arrived && s.Config().KeepBare || e.Score == roundScore(sym.Score) && e.Provenance == sym.Provenance):
			p.entries[i], p.bare[i] = e, e.arrived
		case free <= 0:
			return p
		default:
			free--
		}
	}
	return p
}

// number numbers the first n symbols of g, and returns how many new IDs that takes.
func (p *plan) number(g *Graph, n int) (count uint32) {
	number(g, n)
	if p == nil {
		return 0
	}
	for _, k := range g.order.keys[:n] {
		if e := p.entries[k.index]; e != nil && n <= p.room {
			g.ids[k.index] = e.ID
		} else {
			g.ids[k.index] = p.next + count
			count++
		}
	}
	return count
}

// render writes the first n symbols of g. With no plan, or past a limit of the session, they make
// a full payload that belongs to no session (spec 9.5).
func (p *plan) render(g *Graph, n int) {
	var bare []bool
	if p != nil && n <= p.room {
		bare = p.bare
	}
	p.number(g, n)
	g.render(n, bare)
}
