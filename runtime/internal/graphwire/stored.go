package graphwire

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// SessionState is the part of a session that a store can keep between calls.
type SessionState struct {
	entries     map[identity]*entry
	kinds       map[string]bool // of the entries, so that they can be found by name
	began, used time.Time
	// First and next bound the IDs that have been given since the last reset.
	First, next uint32
}

// entry is a symbol that a payload has declared, with its kind abbreviated and its score rounded. It may be
// referred to once such a payload is known to have arrived.
type entry struct {
	Symbol
	id      uint32
	arrived bool
}

// enter adds e, in place of any earlier entry for its symbol.
func (s *SessionState) enter(e *entry) {
	if s.entries == nil {
		s.entries, s.kinds = make(map[identity]*entry), make(map[string]bool)
	}
	s.entries[identityOf(&e.Symbol)], s.kinds[e.Kind] = e, true
}

// Code is for package store. It leaves out what has arrived, which differs for each token.
func (s *SessionState) Code(c *store.Coder) {
	entries := slices.Collect(maps.Values(s.entries))
	store.List(c, &entries, func(at **entry) {
		e := cmp.Or(*at, new(entry))
		store.Number(c, &e.id)
		c.Strings(&e.Kind, &e.Name, &e.Provenance)
		c.Float(&e.Score)
		s.enter(e)
	})
	store.Number(c, &s.First, &s.next)
	c.Time(&s.began)
	c.Time(&s.used)
}

// IDSet has a bit for each ID of a session from First on. If First is 10, then {0b101, 0b1} is the IDs 10,
// 12 and 18.
type IDSet []byte

// Resume makes a new session go on from a state, for a reader who has the given IDs.
func (s *Session) Resume(state SessionState, arrived IDSet) {
	s.First, s.next, s.began, s.used = state.First, state.next, state.began, state.used
	for _, e := range state.entries {
		bit := e.id - s.First
		s.enter(&entry{e.Symbol, e.id, int(bit/8) < len(arrived) && arrived[bit/8]>>(bit%8)&1 == 1})
	}
}

// Suspend is the reverse of Resume.
func (s *Session) Suspend() (SessionState, IDSet) {
	arrived := make(IDSet, (s.next-s.First+7)/8)
	for _, e := range s.entries {
		if bit := e.id - s.First; e.arrived {
			arrived[bit/8] |= 1 << (bit % 8)
		}
	}
	return s.SessionState, arrived
}
