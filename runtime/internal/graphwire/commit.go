package graphwire

import (
	"strings"
	"time"
)

// declaration is a symbol that a payload spells out.
type declaration struct {
	entry   *entry
	version int
}

// accept binds the IDs of the payload that was rendered last, and returns the function that
// records its arrival. Calling that again does nothing.
func (s *Session) accept(g *Graph, p *plan, n int) (commit func()) {
	if n > p.room {
		s.next = max(s.next, p.outside+uint32(n))
		s.reset()
		return func() {}
	}
	s.used = time.Now()
	if s.entries == nil {
		s.entries, s.delivered, s.began = make(map[Identity]*entry), make(map[string]int), s.used
	}
	epoch := s.epoch
	var declared []declaration
	for _, k := range g.order.keys[:n] {
		if p.bare[k.index()] {
			continue
		}
		sym, r := &g.Symbols[k.index()], p.entries[k.index()]
		if r == nil {
			// The caller's strings may be parts of something large.
			r = &entry{name: strings.Clone(sym.Name), id: g.ids[k.index()]}
			who := Identity{strings.Clone(Abbreviate(sym.Kind)), r.name}
			if replaced := s.entries[who]; replaced != nil {
				s.outdate(replaced)
			}
			s.entries[who] = r
			s.next++
		}
		if !r.describes(sym) {
			// Whether or not this payload arrives, the reader's version is now in doubt.
			r.score, r.provenance = roundScore(sym.Score), strings.Clone(sym.Provenance)
			s.outdate(r)
		}
		declared = append(declared, declaration{r, r.version})
	}
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.arrived(epoch, declared)
		declared = nil
	}
}

func (s *Session) arrived(epoch int, declared []declaration) {
	if epoch != s.epoch && len(declared) > 0 {
		// The reader has just been given IDs from before a reset, which may cover newer ones.
		s.confirmNone()
		return
	}
	// A declaration that has been overtaken leaves the reader with an old version.
	for _, d := range declared {
		s.confirm(d.entry, d.version == d.entry.version)
	}
}

// outdate keeps a declaration of r that is on its way from counting when it arrives.
func (s *Session) outdate(r *entry) {
	r.version++
	s.confirm(r, false)
}

func (s *Session) confirmNone() {
	for _, r := range s.entries {
		s.confirm(r, false)
	}
}

func (s *Session) confirm(r *entry, confirmed bool) {
	if r.confirmed == confirmed {
		return
	}
	change := -1
	r.confirmed = confirmed
	if confirmed {
		change = 1
	}
	s.delivered[r.name] += change
	s.size += change
}
