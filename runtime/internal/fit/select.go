package fit

import (
	"cmp"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// This file selects members of a recorded value, for gcf.Fields, gcf.Without and gcf.DropEmpty.
// It records the value again with the others omitted, so each object keeps its shape.

type selector struct {
	w         *record.Writer
	dropEmpty bool
	steps     []step
	scopes    map[string]*scope
}

// Select returns what the selection of c leaves of a record. That is valid for as long as root is,
// until release is called.
func Select(root *record.Level, c *config.Config) (_ *record.Level, release func(), _ *fault.Error) {
	var one Rows
	root, release, err := one.Select(root, c)
	return root, release, cmp.Or(err, one.Unmatched())
}

// Select is the function of that name, but leaves a path that matches nothing to Unmatched.
func (r *Rows) Select(root *record.Level, c *config.Config) (_ *record.Level, release func(), _ *fault.Error) {
	s := &selector{w: record.New(c), dropEmpty: c.Selection.DropEmpty, scopes: make(map[string]*scope)}
	release = func() { record.Release(s.w) }
	top, err := s.parse(&c.Selection)
	if err != nil {
		return nil, release, err
	}
	s.selects(top, root, record.Root) // the root stays, but a path may be wrong for it
	s.write(top, root, record.Root)
	r.note(s)
	root, err = record.Record(s.w)
	return root, release, err
}

// keeps reports whether anything is left of a member, at the scope p.
func (s *selector) keeps(p *scope, l *record.Level, at uint32) bool {
	if !s.dropEmpty {
		return s.selects(p, l, at)
	}
	switch c := l.Cells[at]; {
	case !c.IsContainer():
		return s.selects(p, l, at) && !l.IsNull(at) && l.Token(at) != `""`
	case l.Child(c).Count == 0:
		s.passOver(p)
		return false
	case l.Child(c).Shape != nil:
		return s.holds(p, l.Down, l.Child(c), s.keeps)
	default:
		return s.selects(p, l, at)
	}
}

// selects reports whether Fields selects all of a cell, or something in it.
func (s *selector) selects(p *scope, l *record.Level, at uint32) bool {
	return !p.partial || s.leadsOn(p, l, at)
}

// leadsOn reports whether a cell is on the way to something that Fields selects. A null or a container
// that a path names counts even if it holds no such thing, so that a reader sees what is there.
func (s *selector) leadsOn(p *scope, l *record.Level, at uint32) bool {
	c := l.Cells[at]
	switch {
	case !c.IsContainer() && !l.IsNull(at):
		s.lookAt(p)
		return false
	case !c.IsContainer() || l.Child(c).Count == 0:
		s.passOver(p)
		return p.named
	}
	return p.named || s.holds(p, l.Down, l.Child(c), s.selects)
}

// holds reports whether some member of n that the paths allow passes a test.
func (s *selector) holds(p *scope, l *record.Level, n *record.Node, test func(*scope, *record.Level, uint32) bool) bool {
	var members []*scope
	if n.Shape != nil {
		members = s.membersOf(p, n.Shape)
	}
	for i := range n.Count {
		if n.Shape != nil {
			p = members[i]
		}
		switch {
		case p == nil:
		case l.Cells[n.First+i].Ref == record.Omitted:
			s.passOver(p)
		case test(p, l, n.First+i):
			return true
		}
	}
	return false
}

// write records what is left of a cell.
func (s *selector) write(p *scope, l *record.Level, at uint32) {
	c := l.Cells[at]
	if !c.IsContainer() {
		record.Token(s.w, l.Token(at))
		return
	}
	switch n := l.Child(c); {
	case n.Shape == nil && s.w.Array():
		for i := n.First; i < n.First+n.Count; i++ {
			// Every element stays, or the others would change their places. The paths only note what they meet.
			s.selects(p, l.Down, i)
			s.write(p, l.Down, i)
		}
		s.w.End()
	case n.Shape != nil && s.w.Object(n.Shape):
		s.writeMembers(s.membersOf(p, n.Shape), l.Down, n.First)
		s.w.End()
	}
}

func (s *selector) writeMembers(members []*scope, l *record.Level, first uint32) {
	for i, p := range members {
		switch at := first + uint32(i); {
		case p == nil:
		case l.Cells[at].Ref == record.Omitted:
			s.passOver(p)
		case s.keeps(p, l, at):
			s.write(p, l, at)
			continue
		}
		s.w.Omit()
	}
}
