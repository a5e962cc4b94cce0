package fit

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
)

// array is one whose rows a try may leave out.
type array struct {
	level *record.Level // where its cells are
	node  *record.Node
	whole record.Node
}

// list is the array that a budget takes rows from. Its node is nil if the value has none.
type list struct {
	array
	size int
	way  []uint32 // for each level above it, the cell that leads to it
	path []string

	// Other arrays of its length may be parallel to it, as in {"time":[a,b,c],"temp":[8,9,10]}, where
	// only its place says which time a reading has. So they lose the same rows.
	parallel []array
	roles    map[*record.Node]role
}

// role is what a container has to do with the parallel arrays. Most have none.
type role int

const (
	isParallel role = iota + 1
	holdsParallel
)

func (l *list) len() int { return int(l.whole.Count) }

// largestList finds the array with the most text, among those that are not in a row of another. An
// array of one element counts as a wrapper, if a list inside is most of it.
func largestList(root *record.Level) list {
	best := search(root, record.Root)
	slices.Reverse(best.way)
	slices.Reverse(best.path)
	if best.len() > 1 && !best.isSquare() {
		best.roles = make(map[*record.Node]role)
		best.findParallel(root, record.Root)
	}
	return best
}

// isSquare reports whether each row is an array as long as the list. Another array of that length then
// names the columns, as in {"columns":["id","n"],"rows":[[1,5],[2,7]]}, and every page needs all of it.
func (l *list) isSquare() bool {
	return l.whole.Nested == l.whole.Count && !slices.ContainsFunc(l.level.Children(l.node), func(row record.Node) bool {
		return row.Shape != nil || row.Count != l.whole.Count
	})
}

// findParallel notes the other arrays of the list's length in a cell, and reports whether there are any.
func (l *list) findParallel(level *record.Level, at uint32) bool {
	if !level.Cells[at].IsContainer() {
		return false
	}
	n := level.Child(level.Cells[at])
	if n.Shape == nil && n.Count == l.whole.Count && n != l.node {
		l.parallel, l.roles[n] = append(l.parallel, array{level.Down, n, *n}), isParallel
	}
	for i := uint32(0); i < n.Count && mayWrap(n); i++ {
		if l.findParallel(level.Down, n.First+i) {
			l.roles[n] = holdsParallel
		}
	}
	return l.roles[n] != 0
}

// mayWrap reports whether lists are looked for inside n. They are not in the rows of another.
func mayWrap(n *record.Node) bool { return n.Nested > 0 && (n.Shape != nil || n.Count == 1) }

// search returns the largest list in a cell, with its way and path from the inside out.
func search(l *record.Level, at uint32) (best list) {
	c := l.Cells[at]
	if !c.IsContainer() {
		return best
	}
	n, member := l.Child(c), 0
	for i := uint32(0); i < n.Count && mayWrap(n); i++ {
		if inner := search(l.Down, n.First+i); inner.size > best.size {
			best, member = inner, int(i)
		}
	}
	switch {
	case n.Shape == nil:
		if size := sizeOf(l.Down, n.First, n.First+n.Count); best.len() < 2 || best.size < size/2 {
			best = list{array: array{l.Down, n, *n}, size: size + 1}
		}
	case best.node == nil:
		return best
	default:
		best.path = append(best.path, n.Shape.Names[member])
	}
	best.way = append(best.way, at)
	return best
}

// sizeOf returns the bytes of some neighbouring cells and of all that they hold. Whatever is below them
// lies in one piece at each level.
func sizeOf(l *record.Level, from, to uint32) (size int) {
	for from < to {
		size += len(l.Span(from, to))
		for from < to && !l.Cells[from].IsContainer() {
			from++
		}
		for from < to && !l.Cells[to-1].IsContainer() {
			to--
		}
		if from < to {
			last := l.Child(l.Cells[to-1])
			l, from, to = l.Down, l.Child(l.Cells[from]).First, last.First+last.Count
		}
	}
	return size
}

// show makes the record hold only some rows of the list and of its parallels, until restore is called.
func (l *list) show(offset, rows int) (restore func()) {
	all := l.parallel
	if l.node != nil {
		all = append(slices.Clip(all), l.array)
	}
	for _, a := range all {
		a.show(offset, rows)
	}
	return func() {
		for _, a := range all {
			*a.node = a.whole
		}
	}
}

// show points the node of a at some of its cells, so nothing is copied.
func (a array) show(offset, rows int) {
	n := a.node
	n.First, n.Count, n.Nested, n.Places = a.whole.First+uint32(offset), uint32(rows), 0, 0
	for i, c := range a.level.Cells[n.First:][:rows] {
		if c.IsContainer() {
			n.Nested, n.Places = n.Nested+1, n.Places|record.Place(uint32(i))
		}
	}
}
