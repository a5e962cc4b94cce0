package deltawire

import (
	"context"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// Producer chooses among the three outcomes (spec 10.3). It is safe for concurrent use.
//
// A version is stored before its reply is known to have arrived. That is safe, because it becomes
// a base only when a reader echoes its root.
type Producer struct{ Config *config.Config }

// Request says where the bases of a reader are, and which root they have echoed, if any.
type Request struct {
	Shelf     store.Shelf
	PriorRoot string
}

// IsSet reports whether a value with the schema is sent as a keyed set. Under options that change its
// columns or its key it is a tree.
func (p *Producer) IsSet(schema *Schema) bool {
	return schema.Columns != nil && p.Config.Narrow == nil && p.Config.Delta.Key == nil
}

// RespondValue answers with what w has recorded, and releases w.
func (p *Producer) RespondValue(ctx context.Context, r Request, schema Schema, keyAt KeyFinder, w *writer.Writer) ([]byte, error) {
	reply, err := p.rooted(ctx, r, schema, keyAt, w)
	if reply == nil && err == nil {
		return w.Finish(nil)
	}
	writer.Release(w)
	return reply, fault.AsError(err)
}

// rooted returns nil if the answer has to be a plain payload: one that is cut, so that no root could
// be checked against it, a set whose keys repeat (spec 10a.7), or any while the store fails.
func (p *Producer) rooted(ctx context.Context, r Request, schema Schema, keyAt KeyFinder, w *writer.Writer) ([]byte, *fault.Error) {
	if p.Config.Budget.Offset != 0 || writer.Err(w) != nil {
		return nil, writer.Err(w)
	}
	if p.IsSet(&schema) {
		switch s, err := setOf(schema, w); {
		case err == nil:
			return p.RespondSet(ctx, r, s)
		case err.Code == fault.DuplicateKey:
			return nil, nil
		case err.Code != fault.UnsupportedValue: // which says that some row is not flat
			return nil, err
		}
	}
	return p.respondTree(ctx, r, keyAt, w)
}

func (p *Producer) respondTree(ctx context.Context, r Request, keyAt KeyFinder, w *writer.Writer) ([]byte, *fault.Error) {
	top, release, err := writer.Narrowed(w)
	defer release()
	if err != nil {
		return nil, err
	}
	v := recorded(top, record.Root)
	next := sketchOf(&v, keyAt)
	head := header.AppendField(header.AppendStart(nil, p.Config.Layout.Profile(), ""), " pack_root=", next.PackRoot)
	full, err := writer.Print(w, nil, string(head)+"\n", top)
	if err != nil {
		return nil, err
	}
	deltaFrom := func(from version) []byte {
		if base, ok := from.(*sketch); ok {
			return base.deltaTo(&v, next.PackRoot, p.Config)
		}
		return nil
	}
	reply, _ := p.choose(ctx, r, &answer{version: next, full: full, rootSaysAll: true, deltaFrom: deltaFrom})
	return reply, nil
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

// RespondSet answers with a sealed set. It returns nil if the answer has to be a plain payload.
func (p *Producer) RespondSet(ctx context.Context, r Request, s *Set) ([]byte, *fault.Error) {
	full := s.full()
	if len(full) > p.Config.MaxOutput {
		return nil, p.Config.OutputError()
	}
	reply, _ := p.choose(ctx, r, &answer{version: s, full: full, deltaFrom: s.deltaFrom})
	return reply, nil
}

// RespondGraph answers with g, which it normalises. A full payload goes through session unless that
// is nil, and the symbols that it declares count as sent once commit is called.
func (p *Producer) RespondGraph(ctx context.Context, r Request, g *graphwire.Graph, session *graphwire.Session) (reply []byte, commit func(), _ *fault.Error) {
	if session != nil && session.Config().KeepBare {
		return nil, nil, fault.New(fault.UnsupportedValue, "the session leaves its reader with old scores, which no pack root would match; make it without graph.NoRedeclare")
	}
	if err := graphwire.CheckOptions(p.Config); err != nil {
		return nil, nil, err
	}
	s, err := Snapshot(g)
	if err != nil {
		return nil, nil, err
	}
	full, err := graphwire.Append(nil, g)
	if err != nil {
		return nil, nil, err
	}
	next := &answer{version: s, full: full, deltaFrom: func(from version) []byte { return s.deltaFrom(from, full, p.Config, session) }}
	if session != nil {
		next.inSession, err = session.Preview(g)
		if err != nil {
			return nil, nil, err
		}
	}
	reply, isFull := p.choose(ctx, r, next)
	if reply == nil {
		g.PackRoot = ""
	}
	if session != nil && (isFull || reply == nil) {
		return session.Encode(g)
	}
	if reply == nil {
		reply, err = graphwire.Encode(nil, g)
	}
	return reply, func() {}, err
}
