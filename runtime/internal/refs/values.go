package refs

import (
	"bytes"
	"cmp"
	"encoding/binary"

	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// values has the distinct containers and the long strings of a record.
type values struct {
	w     *record.Writer // lends the memory
	list  []*value       // each comes after all that it holds, so the root is the last
	texts texts

	byContent names.Index // into list
	kinds     map[string]*kind
	key       []byte // a buffer for the keys of those two
}

// value is a distinct object or array.
type value struct {
	level      *record.Level // that of the cells of its first occurrence
	node       *record.Node
	index      int // in values.list
	kind       *kind
	containers []containerMember
	strings    []stringMember
	isList     bool   // its members are rows or items, and stand or fall together
	items      column // of those
	number     int    // that of its definition
	prices
	counts
}

// containerMember is a member that is an object or an array.
type containerMember struct {
	*value
	column  *column
	isKey   bool // it identifies its row
	follows bool // it is a row that the header of the one before it serves too
	refers  bool // it is written as a reference
}

// stringMember is a member that is a long string.
type stringMember struct {
	*text
	cell uint32
}

// kind is what objects with the same names in the same order have in common. All arrays are of one kind.
type kind struct {
	index    int      // in the order of finding
	columns  []column // one for each name
	price    float32  // of the names
	lead     string   // the first of them
	repeated float32  // how many of its values are referred to more than once
}

func distinctValues(w *record.Writer, root *record.Level) *values {
	const bytesPerText = 64
	containers, size := 0, 0
	for l := root; l != nil; l = l.Down {
		containers, size = containers+len(l.Nodes), size+len(l.Buf)
	}
	all := &values{w: w, texts: texts{w: w}, list: record.Borrow[*value](w, containers)[:0], kinds: map[string]*kind{}}
	all.byContent.Reserve(containers)
	all.texts.byContent.Reserve(size / bytesPerText)
	all.find(root.Down, root.Child(root.Cells[record.Root]))
	return all
}

// find returns the value of n, whose cells are in l. Two are the same if their kinds, their containers and
// their scalars are.
func (all *values) find(l *record.Level, n *record.Node) *value {
	inner := record.Borrow[*value](all.w, int(n.Nested))
	for i, children := 0, l.Children(n); i < len(children); i++ {
		inner[i] = all.find(l.Down, &children[i])
	}
	kind := all.kindOf(l, n)
	all.key = binary.AppendUvarint(binary.AppendUvarint(all.key[:0], uint64(kind.index)), uint64(len(inner)))
	for _, v := range inner {
		all.key = binary.AppendUvarint(all.key, uint64(v.index))
	}
	from, end := n.First, n.First+n.Count
	for at := from; at < end && n.Omitted > 0; at++ {
		if l.Cells[at].Ref == record.Omitted {
			if at > from {
				all.key = append(all.key, l.Span(from, at)...)
			}
			from = at + 1
		}
	}
	all.key = append(all.key, l.Span(from, end)...)
	if i := all.byContent.Find(memory.String(all.key)); i >= 0 {
		return all.list[i]
	}
	v := &record.Borrow[value](all.w, 1)[0]
	v.level, v.node, v.index, v.kind, all.list = l, n, len(all.list), kind, append(all.list, v)
	all.byContent.Add(memory.String(record.Copy(all.w, all.key)))
	all.listMembers(v, inner)
	v.price()
	return v
}

// listMembers notes the members of v that a reference could stand for. inner are its containers.
func (all *values) listMembers(v *value, inner []*value) {
	l, n := v.level, v.node
	v.isList = n.Shape == nil || n.Nested >= 2 && n.Nested == n.Present() && alike(inner[0], inner[1])
	v.containers = record.Borrow[containerMember](all.w, len(inner))[:0]
	v.strings = record.Borrow[stringMember](all.w, min(int(n.Present()-n.Nested), len(l.Span(n.First, n.First+n.Count))/shortText))[:0]
	size, present := 0, 0
	for i, c := range l.Cells[n.First:][:n.Count] {
		at, next := n.First+uint32(i), len(v.containers)
		switch {
		case c.Ref == record.Omitted:
			continue
		case !c.IsContainer():
			size += len(l.Span(at, at+1))
			if s, ok := longString(l.Token(at)); ok && !isKey(n.Shape, i) {
				v.strings = append(v.strings, stringMember{all.texts.find(s), at})
			}
		case v.isList:
			v.containers = append(v.containers, containerMember{value: inner[next], column: &v.items, isKey: isKey(n.Shape, i), follows: next > 0 && alike(inner[next-1], inner[next])})
		default:
			v.containers = append(v.containers, containerMember{value: inner[next], column: &v.kind.columns[present], isKey: isKey(n.Shape, i)})
		}
		present++
	}
	v.own = float32(present) + float32(size)/bytesPerToken
}

func (v *value) isObject() bool { return v.node.Shape != nil }

// alike reports whether two values are likely to make a good table.
func alike(a, b *value) bool { return a.isObject() && b.isObject() && a.kind.lead == b.kind.lead }

// kindOf returns the kind of n, whose cells are in l.
func (all *values) kindOf(l *record.Level, n *record.Node) *kind {
	const nameEnd = "\xFF" // not in UTF-8
	found := kind{index: len(all.kinds)}
	all.key = append(all.key[:0], "array"...)
	if n.Shape != nil {
		all.key = all.key[:0]
		for i, name := range n.Shape.Names {
			if l.Cells[n.First+uint32(i)].Ref != record.Omitted {
				all.key, found.lead = append(append(all.key, name...), nameEnd...), cmp.Or(found.lead, name)
			}
		}
		found.price = float32(n.Present())*linePrice + float32(len(all.key))/bytesPerName
	}
	if known := all.kinds[string(all.key)]; known != nil {
		return known
	}
	found.columns = make([]column, bytes.Count(all.key, []byte(nameEnd)))
	all.kinds[string(all.key)] = new(found)
	return all.kinds[string(all.key)]
}
