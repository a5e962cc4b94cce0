package deltawire

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
)

// KeyFinder returns the paths that identify a row of the list that a way leads to, if there are any.
type KeyFinder func(way []string) []string

// CheckKey refuses paths that the header of a delta could not hold.
func CheckKey(paths []string) *fault.Error {
	unfit := func(r rune) bool { return r == ',' || r == '*' || unicode.IsSpace(r) || !unicode.IsPrint(r) }
	for i, path := range paths {
		if slices.Contains(strings.Split(path, "."), "") || strings.ContainsFunc(path, unfit) || slices.Contains(paths[:i], path) {
			return fault.New(fault.UnsupportedValue, "the key %s must be given once, as names joined by dots, without spaces, commas or *", fault.Excerpt(path))
		}
	}
	return nil
}

// Match is what the type of a value says of one path of the key that the user gave.
type Match int

// The matches, from the worst to the best.
const (
	Never    Match = iota // no row can have it
	Maybe                 // only a value shows its names, as with JSON
	Declared              // some row has such a field
)

// checkMatch refuses a path of the given key that matches nothing in the list of a tree. top is the
// record of v, which unlike v still names the members that are omitted or not selected.
func (p *Producer) checkMatch(top *record.Level, v *value, o *sketch) *fault.Error {
	if len(o.Key) > 0 && len(o.Rows) > 0 && !p.keyFitted.Load() {
		p.keyFitted.Store(true)
	}
	for i, match := range p.KeyMatches {
		// Once a key has told rows apart, JSON without it is another kind of answer, or lacks an optional part.
		if match == Declared || match == Maybe && p.keyFitted.Load() {
			continue
		}
		path := p.Config.Delta.Key[i]
		s, way := keySearch{steps: strings.Split(path, ".")}, o.Way
		if holder := v.at(way...); len(holder.names) > 0 {
			way = append(slices.Clip(way), holder.names[holder.largest()])
		}
		s.inRows(cellAt(top, way))
		if s.missed && (match == Never || !mayMatchElsewhere(top, way, s.steps)) {
			return s.failure(path)
		}
	}
	return nil
}

// cellAt follows a way that is known to exist.
func cellAt(l *record.Level, way []string) (_ *record.Level, at uint32) {
	at = record.Root
	for _, name := range way {
		n := l.Child(l.Cells[at])
		l, at = l.Down, n.First+uint32(slices.Index(n.Shape.Names, name))
	}
	return l, at
}

// mayMatchElsewhere reports whether the list at the end of a way may not be the one that a path is meant
// for. It may be within the only row of a map, or hold the warnings beside a list that is short or empty.
func mayMatchElsewhere(top *record.Level, way, steps []string) bool {
	s := keySearch{steps: steps}
	if len(way) > 1 {
		l, holder := cellAt(top, way[:len(way)-1])
		s.follow(l, holder, 0)
	}
	return s.found || s.inAnyList(top, record.Root)
}

// keySearch looks for one path in rows. What counts is the row in which it gets furthest.
type keySearch struct {
	steps   []string
	reached int      // how many steps some row has
	found   bool     // some row has all of them, and no container there
	missed  bool     // no row has them, and one shows what is there instead
	offered []string // the names of that
}

func (s *keySearch) inAnyList(l *record.Level, at uint32) bool {
	if !l.Cells[at].IsContainer() {
		return false
	}
	n := l.Child(l.Cells[at])
	if n.Shape == nil {
		s.inRows(l, at)
		return n.Count == 0 || s.found
	}
	for i := range n.Count {
		if s.inAnyList(l.Down, n.First+i) {
			return true
		}
	}
	return false
}

// inRows searches the objects in a list. Any other value has no rows.
func (s *keySearch) inRows(l *record.Level, at uint32) {
	if !l.Cells[at].IsContainer() || l.Child(l.Cells[at]).Shape != nil {
		return
	}
	list, rows := l.Child(l.Cells[at]), l.Down
	for row := list.First; row < list.First+list.Count && !s.found; row++ {
		if c := rows.Cells[row]; c.IsContainer() && rows.Child(c).Present() > 0 && rows.Child(c).Shape != nil {
			s.follow(rows, row, 0)
		}
	}
}

// follow searches the cell that depth steps have led to.
func (s *keySearch) follow(l *record.Level, at uint32, depth int) {
	if depth > s.reached {
		s.reached, s.missed, s.offered = depth, false, nil
	}
	switch c := l.Cells[at]; {
	case !c.IsContainer() && depth == len(s.steps):
		s.found, s.missed = true, false
	case c.Ref == record.Omitted || l.IsNull(at): // which shows no names
	case !c.IsContainer() || l.Child(c).Shape == nil:
		s.missed = s.missed || depth == s.reached
	case depth < len(s.steps) && slices.Contains(l.Child(c).Shape.Names, s.steps[depth]):
		n := l.Child(c)
		s.follow(l.Down, n.First+uint32(slices.Index(n.Shape.Names, s.steps[depth])), depth+1)
	case depth == s.reached:
		s.missed = s.missed || l.Child(c).Count > 0
		s.offer(l.Down, l.Child(c))
	}
}

const mostNames = 200

// offer notes the names of an object. Those of omitted members may be ones that a selection hides.
func (s *keySearch) offer(l *record.Level, n *record.Node) {
	for i, name := range n.Shape.Names {
		if len(s.offered) <= mostNames && l.Cells[n.First+uint32(i)].Ref != record.Omitted && !slices.Contains(s.offered, name) {
			s.offered = append(s.offered, name)
		}
	}
}

func (s *keySearch) failure(path string) *fault.Error {
	problem := "it ends at an object or a list"
	if s.reached < len(s.steps) {
		problem = "there is no " + fault.Excerpt(s.steps[s.reached])
	}
	err := fault.New(fault.UnknownField, "the key %s matches nothing in the rows: %s", fault.Excerpt(path), problem)
	if len(s.offered) > mostNames {
		s.offered[mostNames] = "…"
	}
	switch {
	case s.reached < len(s.steps) && slices.Contains(s.offered, strings.Join(s.steps[s.reached:], ".")):
		err.Remedy = "a path cannot name a member that has a dot in its name"
	case len(s.offered) == 0:
		err.Remedy = "a key leads from a row through objects to a scalar"
	default:
		err.Remedy = "the names at that place are " + strings.Join(s.offered, ", ")
	}
	return err
}
