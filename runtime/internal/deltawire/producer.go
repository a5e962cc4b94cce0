package deltawire

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// guardPercent is the share of a full payload that a delta must stay under (spec 10.1).
const guardPercent = 60

// Producer chooses among the three outcomes (spec 10.3). It is safe for concurrent use.
//
// A version is stored before its reply is known to have arrived. That is safe, because it becomes
// a base only when a reader echoes its root.
type Producer struct {
	Config *config.Config
	store  store
}

// NewProducer returns a producer that has sent nothing.
func NewProducer(c *config.Config) *Producer {
	return &Producer{Config: c, store: store{limits: &c.Delta}}
}

// Forget drops the bases of a scope.
func (p *Producer) Forget(scope string) { p.store.forget(scope) }

// Request says who asks, and which root they have echoed, if any.
type Request struct{ Scope, PriorRoot string }

// RespondRows answers with the table that w has recorded, and releases w. If keys repeat there is
// no set, and the answer is a plain payload (spec 10a.7).
func (p *Producer) RespondRows(r Request, schema Schema, w *writer.Writer) ([]byte, error) {
	s, err := setOf(schema, w)
	if err != nil && err.Code == fault.DuplicateKey {
		return w.Finish(nil)
	}
	writer.Release(w)
	if err != nil {
		return nil, fault.AsError(err)
	}
	reply, err := p.RespondSet(r, s)
	return reply, fault.AsError(err)
}

// setOf returns the sealed set of the table that w has recorded.
func setOf(schema Schema, w *writer.Writer) (*Set, *fault.Error) {
	top, err := writer.Record(w)
	if err != nil {
		return nil, err
	}
	s, list := &Set{Schema: schema}, top.Down
	if schema.Name != "" && list != nil {
		list = list.Down
	}
	// The rows are all that the level of the list holds.
	for i := 0; list != nil && record.Root+i < len(list.Cells); i++ {
		row, err := list.FlatRow(uint32(record.Root + i))
		if err != nil {
			fault.InElement(err, i)
			if schema.Name != "" {
				fault.InField(err, schema.Name)
			}
			return nil, err
		}
		if i == 0 {
			s.rows.Grow(len(list.Down.Cells)-1, len(list.Down.Buf))
		}
		for field := range row.Count {
			s.rows.AddCell(list.Down.Token(row.First + field))
		}
	}
	return s, s.Seal()
}

// RespondSet answers with a sealed set, which p may keep.
func (p *Producer) RespondSet(r Request, s *Set) ([]byte, *fault.Error) {
	full := s.full()
	if len(full) > p.Config.MaxOutput {
		return nil, p.Config.OutputError()
	}
	// A set's root hashes all of its content, so an echo of it is enough even if it has left the store.
	reply := p.shorten(r, s, full, true)
	if reply != nil {
		return reply, nil
	}
	return full, nil
}

// RespondGraph answers with g, which it normalises. A full payload goes through session unless that
// is nil, and the symbols that it declares count as sent once commit is called.
func (p *Producer) RespondGraph(r Request, g *graphwire.Graph, session *graphwire.Session) (reply []byte, commit func(), _ *fault.Error) {
	if session != nil && session.Config().KeepBare {
		return nil, nil, fault.New(fault.UnsupportedValue, "the session leaves its reader with old scores, which no pack root would match; make it without graph.NoRedeclare")
	}
	s, err := Snapshot(g)
	if err != nil {
		return nil, nil, err
	}
	full, err := graphwire.Append(nil, g)
	if err != nil {
		return nil, nil, err
	}
	reply = p.shorten(r, s, full, false)
	if reply != nil {
		return reply, func() {}, nil
	}
	if session == nil {
		return full, func() {}, nil
	}
	return session.Encode(full[:0], g)
}

// shorten stores next, and returns the reply that can stand in for its full payload, or nil.
func (p *Producer) shorten(r Request, next version, full []byte, rootSaysAll bool) (reply []byte) {
	var since sinceFull
	held, known := p.store.get(r.Scope, r.PriorRoot)
	switch {
	case r.PriorRoot == next.Root():
		if known && next.alike(held.version) || held.version == nil && rootSaysAll {
			reply, since = next.unchanged(), held.sinceFull
		}
	case known:
		delta := next.deltaFrom(held.version, full, p.Config)
		if after := (sinceFull{held.deltas + 1, held.bytes + len(delta)}); delta != nil && p.allows(len(delta), len(full), after) {
			reply, since = delta, after
		}
	}
	p.store.put(r.Scope, next, since)
	return reply
}

// allows applies the size guard, and the policy for re-anchoring (spec 10a.8).
func (p *Producer) allows(size, fullSize int, after sinceFull) bool {
	c := &p.Config.Delta
	guarded := !c.NoSizeGuard && 100*int64(size) >= guardPercent*int64(fullSize)
	due := c.AnchorEvery > 0 && after.deltas >= c.AnchorEvery || c.AnchorBySize && after.bytes >= fullSize
	return !guarded && !due && size <= p.Config.MaxOutput
}
