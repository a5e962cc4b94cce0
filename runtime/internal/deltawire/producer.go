package deltawire

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// Producer answers the queries of one reader. A copy of it may be changed to serve another.
type Producer struct {
	Setup
	Context context.Context
	Bases   store.Scoped   // those that were sent to the reader
	Session *graph.Session // writes the full payloads of a graph, unless it is nil
	prior   string         // the root that the reader has echoed, if any
}

// NewProducer returns a producer of values of t.
func NewProducer(t reflect.Type, c *config.Config) Producer {
	p := Producer{Setup: SetupOf(t, c), Context: context.Background(), Bases: store.Open(&c.Delta)}
	if p.err == nil && !p.isGraph() {
		p.err = checkKey(t, c.Delta.Key)
	}
	return p
}

// Prepare is that of delta.Producer, for the value behind a pointer.
func (p Producer) Prepare(pointer any, priorRoot string) (reply []byte, commit func(), err error) {
	v := reflect.ValueOf(pointer).Elem()
	p.prior = priorRoot
	switch err := p.Check(); {
	case err != nil:
		return nil, nil, err
	case !reflect.Indirect(v).IsValid():
		return nil, nil, fault.New(fault.UnsupportedValue, "the %v is nil; pass an empty value for an empty result", v.Type())
	}
	at := reflect.Indirect(v).Addr().UnsafePointer()
	if p.isGraph() {
		reply, commit, failure := p.respondGraph(at)
		return reply, commit, fault.AsError(failure)
	}
	reply, err = p.respondValue(at)
	return reply, func() {}, err
}

// respondValue answers with a set or a tree.
//
// Some answers are ordinary payloads without a root: one that is cut, so that no root could be checked against
// it, a set whose keys repeat (spec 10a.7), and any while the store fails.
func (p *Producer) respondValue(at memory.Address) ([]byte, error) {
	// Under options that change its columns or its key, a set is a tree.
	w, isSet := record.New(p.config), p.schema.Columns != nil && p.config.Narrow == nil && p.config.Delta.Key == nil
	if isSet {
		record.SetKeepEmpty(w)
	}
	p.coder.Encode(w, at)
	if p.config.Budget.Offset != 0 || record.Err(w) != nil {
		return w.Finish(nil)
	}
	top, release, err := record.Narrowed(w)
	var s *set
	var reply []byte
	if err == nil && isSet {
		s = recordedSet(p.schema, top)
	}
	if s != nil && s.computeRoot() == nil {
		reply, err = p.respondSet(s)
	} else if s == nil && err == nil {
		reply, err = p.respondTree(w, top)
	}
	release()
	if reply == nil && err == nil {
		return w.Finish(nil)
	}
	record.Release(w)
	return reply, fault.AsError(err)
}

func (p *Producer) respondSet(s *set) ([]byte, *fault.Error) {
	a := answer[set]{Producer: p, kind: setKind, version: s, root: s.Root, sameAs: s.sameAs, deltaFrom: s.deltaFrom}
	a.full = s.Schema.appendTable(fmt.Appendf(header.AppendStart(nil, header.Generic, ""), " pack_root=%s key=%s\n", s.Root, s.Schema.keyName()), s.rows)
	if len(a.full) > p.config.MaxOutput {
		return nil, p.config.OutputError()
	}
	a.unchanged = unchangedPayload(header.Generic, "", s.Root, fmt.Sprint(" count=", len(s.rows)))
	reply, _ := a.choose()
	return reply, nil
}

func (p *Producer) respondTree(w *record.Writer, top *record.Level) (reply []byte, err *fault.Error) {
	v := recorded(top, record.Root)
	t := treeOf(v, findRows(v, p.keyAt))
	a := answer[tree]{Producer: p, kind: treeKind, version: t, root: t.Root, unchanged: unchangedPayload(header.Generic, "", t.Root, "")}
	a.sameAs = func(*tree) bool { return true } // the root hashes everything
	a.deltaFrom = func(base *tree) []byte { return t.deltaFrom(base, p.config) }
	head := header.AppendField(header.AppendStart(nil, header.Profile(p.config.Layout), ""), " pack_root=", t.Root)
	a.full, err = record.Print(w, nil, string(head)+"\n", top)
	if err == nil {
		reply, _ = a.choose()
	}
	return reply, err
}

// respondGraph answers with a graph. The symbols that a full payload declares in a session count as sent once commit is called.
func (p *Producer) respondGraph(at memory.Address) (reply []byte, commit func(), refusal *fault.Error) {
	if p.Session != nil {
		own := graphwire.Open(p.Session).Config()
		p.config, refusal = p.config.Within(own.Budget), graphwire.CheckOptions(own)
		p.config.MaxOutput = min(p.config.MaxOutput, own.MaxOutput)
		if own.KeepBare {
			refusal = fault.New(fault.UnsupportedValue, "the session leaves its reader with old scores, which no pack root would match; make it without graph.NoRedeclare")
		}
	}
	g := graphwire.New(p.config)
	defer graphwire.Release(g)
	p.coder.ToGraph(g, at)
	v, err := graphOf(g.Content, p.config)
	if err := cmp.Or(refusal, graphwire.CheckOptions(p.config), graphwire.Err(g), err); err != nil {
		return nil, nil, err
	}
	graphwire.Fill(g, v.Content)
	a := answer[normalGraph]{Producer: p, kind: graphKind, version: v, root: v.PackRoot, sameAs: v.sameAs}
	a.unchanged = unchangedPayload(header.Graph, v.Tool, v.PackRoot, fmt.Sprint(" symbols=", len(v.Symbols)))
	a.deltaFrom = func(base *normalGraph) []byte { return v.deltaFrom(base, a.full, p) }
	a.full, err = graphwire.Append(nil, g)
	if err == nil && p.Session != nil {
		a.inSession, err = graphwire.Open(p.Session).Preview(g)
	}
	if err != nil {
		return nil, nil, err
	}
	reply, isFull := a.choose()
	if reply == nil {
		g.PackRoot = ""
	}
	if p.Session != nil && (isFull || reply == nil) {
		return graphwire.Open(p.Session).Encode(g)
	}
	if reply == nil {
		reply, err = graphwire.Encode(nil, g)
	}
	return reply, func() {}, err
}
