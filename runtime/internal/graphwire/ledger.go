package graphwire

import (
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// Ledger is a session as plain data, without what has arrived.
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
	store.Number(c, &l.First, &l.Next)
	c.Time(&l.Began)
	c.Time(&l.Used)
}

// Numbered is a symbol with its ID. Its kind is abbreviated, and its score rounded.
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
	s.first, s.next, s.began, s.used = l.First, l.Next, l.Began, l.Used
	for _, sym := range l.Symbols {
		bit := sym.ID - l.First
		s.enter(&entry{sym, int(bit/8) < len(arrived) && arrived[bit/8]>>(bit%8)&1 == 1})
	}
}

// Suspend is the reverse of Resume.
func (s *Session) Suspend() (Ledger, Receipt) {
	l := Ledger{First: s.first, Next: s.next, Began: s.began, Used: s.used, Symbols: make([]Numbered, 0, len(s.entries))}
	arrived := make(Receipt, (s.next-s.first+7)/8)
	for _, r := range s.entries {
		l.Symbols = append(l.Symbols, r.Numbered)
		if bit := r.ID - s.first; r.arrived {
			arrived[bit/8] |= 1 << (bit % 8)
		}
	}
	return l, arrived
}
