package deltawire

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// Request is one query to a producer.
type Request struct {
	Context context.Context
	Config  *config.Config
	// Bases are those that were sent to the reader, and PriorRoot is the one that they have echoed, if any.
	Bases     store.Scoped
	PriorRoot string
}

// RespondValue answers with the value that encode writes. schema has columns if its type is a keyed set.
//
// Some answers are ordinary payloads without a root: one that is cut, so that no root could be checked against
// it, a set whose keys repeat (spec 10a.7), and any while the store fails.
func (r *Request) RespondValue(schema Schema, keyAt KeyFinder, encode func(*record.Writer)) ([]byte, error) {
	// Under options that change its columns or its key, a set is a tree.
	w, isSet := record.New(r.Config), schema.Columns != nil && r.Config.Narrow == nil && r.Config.Delta.Key == nil
	if isSet {
		record.SetKeepEmpty(w)
	}
	encode(w)
	if r.Config.Budget.Offset != 0 || record.Err(w) != nil {
		return w.Finish(nil)
	}
	top, release, err := record.Narrowed(w)
	var s *set
	var reply []byte
	if err == nil && isSet {
		s = recordedSet(schema, top)
	}
	if s != nil {
		reply, err = r.respondSet(s)
	} else if err == nil {
		reply, err = r.respondTree(w, top, keyAt)
	}
	release()
	if reply == nil && err == nil {
		return w.Finish(nil)
	}
	record.Release(w)
	return reply, fault.AsError(err)
}

func (r *Request) respondSet(s *set) ([]byte, *fault.Error) {
	if !s.computeRoot() {
		return nil, nil
	}
	full := fmt.Appendf(header.AppendStart(nil, header.Generic, ""), " pack_root=%s key=%s\n", s.root, s.keyName())
	full = appendTable(full, s.Schema, s.rows)
	if len(full) > r.Config.MaxOutput {
		return nil, r.Config.OutputError()
	}
	unchanged := header.AppendNumber(unchangedHeader(header.Generic, "", s.root), " count=", len(s.rows))
	reply, _ := r.choose(&answer{kind: setKind, version: s, root: s.root, full: full, unchanged: unchanged, deltaFrom: s.deltaFrom})
	return reply, nil
}

func (r *Request) respondTree(w *record.Writer, top *record.Level, keyAt KeyFinder) ([]byte, *fault.Error) {
	v := recorded(top, record.Root)
	t := treeVersionOf(v, keyAt)
	head := header.AppendField(header.AppendStart(nil, header.Profile(r.Config.Layout), ""), " pack_root=", t.root)
	full, err := record.Print(w, nil, string(head)+"\n", top)
	if err != nil {
		return nil, err
	}
	next := &answer{kind: treeKind, version: t, root: t.root, full: full, unchanged: unchangedHeader(header.Generic, "", t.root)}
	next.deltaFrom = func(from version) []byte {
		if base, ok := from.(*treeVersion); ok {
			return base.deltaTo(v, t.root, r.Config)
		}
		return nil
	}
	reply, _ := r.choose(next)
	return reply, nil
}

// RespondGraph answers with g, which it normalises. A full payload goes through session unless that
// is nil, and the symbols that it declares count as sent once commit is called.
func (r *Request) RespondGraph(g *graphwire.Graph, session *graphwire.Session) (reply []byte, commit func(), _ *fault.Error) {
	if session != nil && session.Config().KeepBare {
		return nil, nil, fault.New(fault.UnsupportedValue, "the session leaves its reader with old scores, which no pack root would match; make it without graph.NoRedeclare")
	}
	v, err := graphOf(g.Content, r.Config)
	if err := cmp.Or(graphwire.CheckOptions(r.Config), graphwire.Err(g), err); err != nil {
		return nil, nil, err
	}
	graphwire.Fill(g, v.Content)
	next := &answer{kind: graphKind, version: v, root: v.PackRoot}
	next.unchanged = header.AppendNumber(unchangedHeader(header.Graph, v.Tool, v.PackRoot), " symbols=", len(v.Symbols))
	next.deltaFrom = func(from version) []byte { return v.deltaFrom(from, next.full, r.Config, session) }
	next.full, err = graphwire.Append(nil, g)
	if err == nil && session != nil {
		next.inSession, err = session.Preview(g)
	}
	if err != nil {
		return nil, nil, err
	}
	reply, isFull := r.choose(next)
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
