package fit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// One limit settles how much is kept, so that a search can find it, and the longest things go first. At
// a limit of 100, a string keeps 100 bytes, an object 26 members and an array 4 elements.
const (
	perMember  = 4
	perElement = 32
	// leastString leaves times, hashes and most cursors whole.
	leastString = 64
	ellipsis    = "…"
)

// shortener records a value again within a limit.
type shortener struct {
	w         *record.Writer
	limit     int
	list      *list
	wholeRows bool // its rows are not shortened

	path   []string
	losses []loss // the largest few
}

// loss is one value that was shortened.
type loss struct {
	path      string
	kept, had int
	unit      string
	bytes     int
}

func (s *shortener) write(l *record.Level, at uint32, depth int) {
	c := l.Cells[at]
	if !c.IsContainer() {
		s.writeScalar(l, at)
		return
	}
	n := l.Child(c)
	onWay := depth < len(s.list.way) && s.list.way[depth] == at
	switch {
	case s.wholeRows && (n == s.list.node || s.list.roles[n] == isParallel):
		limit := s.limit
		s.limit = unlimited
		s.writeArray(l.Down, n, int(n.Count), depth+1)
		s.limit = limit
	case n.Shape == nil && (onWay || s.list.roles[n] != 0):
		s.writeArray(l.Down, n, int(n.Count), depth+1)
	case n.Shape == nil:
		s.writeArray(l.Down, n, s.most(perElement, depth), depth+1)
	default:
		s.writeObject(l.Down, n, onWay, depth+1)
	}
}

const unlimited = 1 << 30

// most returns how many members a container keeps. At the lowest limits, deep ones keep none.
func (s *shortener) most(per, depth int) int {
	if depth > s.limit+len(s.list.way) {
		return 0
	}
	return 1 + s.limit/per
}

func (s *shortener) writeScalar(l *record.Level, at uint32) {
	text, limit := l.Token(at), max(s.limit, leastString)
	if text[0] == '"' && len(text) > limit {
		text = scalar.Unescape(text[1 : len(text)-1])
	} else if len(text) > limit && scalar.IsNumber(text) {
		limit = len(text)
	}
	if len(text) <= limit+len(ellipsis) {
		record.Token(s.w, l.Token(at))
		return
	}
	for !utf8.RuneStart(text[limit]) {
		limit--
	}
	s.w.String(text[:limit] + ellipsis)
	s.lose(loss{kept: limit, had: len(text), unit: "bytes", bytes: len(text) - limit})
}

func (s *shortener) writeArray(l *record.Level, n *record.Node, most, depth int) {
	end := n.First + uint32(min(int(n.Count), most))
	s.w.Array() // no deeper than the record that it comes from, so it opens
	for at := n.First; at < end; at++ {
		s.write(l, at, depth)
	}
	s.w.End()
	if most < int(n.Count) {
		s.lose(loss{kept: most, had: int(n.Count), unit: "items", bytes: sizeOf(l, end, n.First+n.Count)})
	}
}

// writeObject keeps the first members of n. One that wraps the list also keeps the way to that, and
// as long as there is any room its scalars, which are the totals and cursors. Whole rows include
// their parts in parallel arrays.
func (s *shortener) writeObject(l *record.Level, n *record.Node, wraps bool, depth int) {
	const wrapperSize = 32
	most, lost := s.most(perMember, depth-1), loss{had: int(n.Present()), unit: "members"}
	s.w.Object(n.Shape)
	for i, name := range n.Shape.Names {
		at := n.First + uint32(i)
		switch c := l.Cells[at]; {
		case c.Ref == record.Omitted:
			s.w.Omit()
		case lost.kept < most, s.wholeRows && c.IsContainer() && s.list.roles[l.Child(c)] != 0,
			wraps && (s.list.way[depth] == at || !c.IsContainer() && s.limit > 0 && lost.had <= wrapperSize):
			s.path = append(s.path, name)
			s.write(l, at, depth)
			s.path = s.path[:len(s.path)-1]
			lost.kept++
		default:
			s.w.Omit()
			lost.bytes += len(name) + sizeOf(l, at, at+1)
		}
	}
	s.w.End()
	if lost.kept < lost.had {
		s.lose(lost)
	}
}

// namedLosses is how many the note names. One more is kept, to show that there are more.
const namedLosses = 2

// lose notes that the value at the current path was shortened.
func (s *shortener) lose(l loss) {
	at := slices.IndexFunc(s.losses, func(other loss) bool { return other.bytes < l.bytes })
	if at < 0 {
		at = len(s.losses)
	}
	if at <= namedLosses {
		l.path = strings.Join(s.path, ".")
		s.losses = slices.Insert(s.losses, at, l)
		s.losses = s.losses[:min(len(s.losses), namedLosses+1)]
	}
}
