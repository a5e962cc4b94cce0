package refs

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/pool"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// values numbers the distinct containers of a record. Each comes after all that it holds, so the
// root is the last.
type values struct {
	list  []value
	edges []edge
	sites []site
	kinds []kind

	keys      []byte // what tells values and kinds apart
	index     names.Index
	kindIndex names.Index
	byShape   map[*names.Shape]uint32 // the kinds of objects that omit nothing
	lastShape *names.Shape
	lastKind  uint32
	repeats   bool     // some container that is not empty occurs twice
	open      []uint32 // the numbers of the containers in those that are being numbered
}

// value is a distinct object or array.
type value struct {
	level    *record.Level // its first occurrence
	node     *record.Node
	kind     uint32
	from, to uint32 // its edges
	number   uint32 // that of its definition
	isList   bool   // its members are rows or items, and stand or fall together
	choice
}

// edge leads from a value to a container or a long string among its members.
type edge struct {
	cell    uint32
	target  uint32 // a value, or a node of texts
	site    uint32
	isText  bool
	isKey   bool // it leads to a container that identifies its row
	follows bool // it leads to a row that the header of the one before it serves too
	refers  bool // it is written as a reference
}

// kind is what objects with the same names in the same order have in common. Arrays are of kind 0.
type kind struct {
	site     uint32  // that of its first member
	price    float32 // of the names
	lead     string  // the first of them
	repeated float32 // how many of its values occur twice
	defined  uint32  // how many of its values are
}

func (v *values) reset() {
	clear(v.list)
	clear(v.byShape)
	v.list, v.edges, v.sites, v.kinds, v.keys, v.lastShape = v.list[:0], v.edges[:0], v.sites[:0], v.kinds[:0], v.keys[:0], nil
	v.repeats = false
	v.index.Reset()
	v.kindIndex.Reset()
}

// reserve makes room for a record with so many containers and bytes, so that growing leaves no garbage.
func (v *values) reserve(nodes, text int) {
	const perKey = 12 // its kind, its count of containers, and its own number in its parent's key
	v.list, v.edges, v.keys = slices.Grow(v.list, nodes), slices.Grow(v.edges, nodes), slices.Grow(v.keys, text+perKey*nodes)
	v.index.Reserve(nodes)
}

// number returns the number of the value n, whose cells are in l.
func (s *sharer) number(l *record.Level, n *record.Node) uint32 {
	height := len(s.open)
	if n.Nested > 0 {
		children := l.Children(n)
		for i := range children {
			child := s.number(l.Down, &children[i])
			s.open = append(s.open, child)
		}
	}
	kind, children := s.kindOf(l, n), s.open[height:]
	start := len(s.keys)
	s.keys = binary.LittleEndian.AppendUint32(s.keys, kind)
	s.keys = binary.LittleEndian.AppendUint32(s.keys, n.Nested)
	for _, child := range children {
		s.keys = binary.LittleEndian.AppendUint32(s.keys, child)
	}
	if n.Omitted == 0 {
		s.keys = append(s.keys, l.Span(n.First, n.First+n.Count)...)
	}
	for at := n.First; n.Omitted > 0 && at < n.First+n.Count; at++ {
		if l.Cells[at].Ref != record.Omitted {
			s.keys = rawmem.Append(s.keys, l.Span(at, at+1))
		}
	}
	number, added := s.index.Add(rawmem.String(s.keys[start:]))
	if added {
		s.add(l, n, kind, children)
	} else {
		s.keys, s.repeats = s.keys[:start], s.repeats || n.Present() > 0
	}
	s.open = s.open[:height]
	return uint32(number)
}

// add lists a new value.
func (s *sharer) add(l *record.Level, n *record.Node, kind uint32, children []uint32) {
	v := pool.Push(&s.list)
	v.level, v.node, v.kind, v.from = l, n, kind, uint32(len(s.edges))
	v.isList = n.Shape == nil || n.Nested >= 2 && n.Nested == n.Present() && s.alike(s.list[children[0]].kind, s.list[children[1]].kind)
	site, start, size, above := s.kinds[kind].site, l.Cells[n.First-1].End, uint32(0), uint32(0)
	for i, c := range l.Cells[n.First:][:n.Count] {
		at, length := n.First+uint32(i), c.End-start
		start = c.End
		switch {
		case c.Ref == record.Omitted:
			continue
		case c.IsContainer():
			member := s.list[children[0]].kind
			*pool.Push(&s.edges) = edge{cell: at, target: children[0], site: site, isKey: isKey(n.Shape, i), follows: v.isList && s.alike(above, member)}
			children, above = children[1:], member
		case length > shortText && !isKey(n.Shape, i) && isLongString(l.Token(at)):
			*pool.Push(&s.edges) = edge{cell: at, target: s.numberText(l.Token(at)), site: site, isText: true}
			size += length
		default:
			size += length
		}
		if n.Shape != nil {
			site++
		}
	}
	v.to, v.own = uint32(len(s.edges)), float32(n.Present())+float32(size)/bytesPerToken
}

// alike reports whether objects of two kinds are likely to make a good table.
func (v *values) alike(a, b uint32) bool {
	return a != 0 && b != 0 && v.kinds[a].lead == v.kinds[b].lead
}

// kindOf returns the kind of n, whose cells are in l.
func (v *values) kindOf(l *record.Level, n *record.Node) uint32 {
	if len(v.kinds) == 0 {
		v.kindIndex.Add("arrays")
		v.kinds, v.sites = append(v.kinds, kind{}), append(v.sites, site{})
	}
	switch {
	case n.Shape == nil:
		return 0
	case n.Omitted > 0:
		return v.kindByNames(l, n)
	case n.Shape == v.lastShape:
		return v.lastKind
	}
	kind, known := v.byShape[n.Shape]
	if !known {
		if v.byShape == nil {
			v.byShape = make(map[*names.Shape]uint32)
		}
		kind = v.kindByNames(l, n)
		v.byShape[n.Shape] = kind
	}
	v.lastShape, v.lastKind = n.Shape, kind
	return kind
}

func (v *values) kindByNames(l *record.Level, n *record.Node) uint32 {
	const separator = "\xFF" // not in UTF-8
	start := len(v.keys)
	for i, name := range n.Shape.Names {
		if l.Cells[n.First+uint32(i)].Ref != record.Omitted {
			v.keys = append(append(v.keys, name...), separator...)
		}
	}
	number, added := v.kindIndex.Add(rawmem.String(v.keys[start:]))
	if added {
		lead, _, _ := strings.Cut(rawmem.String(v.keys[start:]), separator)
		v.kinds = append(v.kinds, kind{lead: lead, site: uint32(len(v.sites)), price: float32(n.Present())*linePrice + float32(len(v.keys)-start)/bytesPerName})
		v.sites = append(v.sites, make([]site, n.Present())...)
	} else {
		v.keys = v.keys[:start]
	}
	return uint32(number)
}
