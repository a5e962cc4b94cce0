package graphwire

import (
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// KeepIDs makes an ID stand for one symbol, with one score and provenance, for as long as s exists:
// IDs go on after a reset, and a symbol that changes gets a new one. A reply that is lost, late or
// repeated can then leave a reference unresolved, but never resolve it wrongly. It must come before
// any payload.
func (s *Session) KeepIDs() { s.lasting = true }

// outsideID returns the first ID that is free once s is reset.
func (s *Session) outsideID() uint32 {
	const highest = 1 << 30 // far within what a reader takes, and far beyond what it remembers
	if !s.lasting || s.next > highest {
		return 0
	}
	return s.next
}

// SetAside returns the first of n IDs for lines outside the session. If its IDs last, it never gives those.
func (s *Session) SetAside(n int) (first int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.lasting {
		return 0
	}
	s.next += uint32(n)
	return int(s.next) - n
}

// Doubt makes later payloads declare each symbol again, under the ID that it has.
func (s *Session) Doubt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.confirmNone()
	s.epoch++
}

// Ledger is a session with lasting IDs as plain data, without what has arrived.
type Ledger struct {
	Symbols     []Numbered
	First, Next uint32
	Began, Used time.Time
}

// Code is for package store.
func (l *Ledger) Code(c *store.Coder) {
	store.List(c, &l.Symbols, func(s *Numbered) {
		store.Number(c, &s.ID)
		c.Strings(&s.Kind, &s.Name, &s.Provenance)
		c.Float(&s.Score)
	})
	store.Number(c, &l.First)
	store.Number(c, &l.Next)
	c.Time(&l.Began)
	c.Time(&l.Used)
}

// Numbered is a symbol with its ID.
type Numbered struct {
	ID                     uint32
	Kind, Name, Provenance string
	Score                  float64
}

// Receipt says which IDs of a Ledger have arrived, with a bit for each from First on. If First is 10,
// then {0b101, 0b1} is the IDs 10, 12 and 18.
type Receipt []byte

// Resume makes a new session go on from a ledger, for a reader who has what the receipt says.
func (s *Session) Resume(l *Ledger, arrived Receipt) {
	s.lasting, s.first, s.next, s.began, s.used = true, l.First, l.Next, l.Began, l.Used
	if len(l.Symbols) == 0 {
		return
	}
	s.entries, s.delivered = make(map[Identity]*entry, len(l.Symbols)), make(map[string]int)
	for _, sym := range l.Symbols {
		r, bit := &entry{name: sym.Name, id: sym.ID, score: sym.Score, provenance: sym.Provenance}, sym.ID-l.First
		s.entries[Identity{sym.Kind, sym.Name}] = r
		s.confirm(r, int(bit/8) < len(arrived) && arrived[bit/8]>>(bit%8)&1 == 1)
	}
}

// Suspend is the reverse of Resume.
func (s *Session) Suspend() (Ledger, Receipt) {
	l := Ledger{First: s.first, Next: s.next, Began: s.began, Used: s.used, Symbols: make([]Numbered, 0, len(s.entries))}
	arrived := make(Receipt, (s.next-s.first+7)/8)
	for who, r := range s.entries {
		l.Symbols = append(l.Symbols, Numbered{r.id, who.kind, r.name, r.provenance, r.score})
		if bit := r.id - s.first; r.confirmed {
			arrived[bit/8] |= 1 << (bit % 8)
		}
	}
	return l, arrived
}
