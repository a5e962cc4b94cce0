package budget

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
)

// list is the array that a budget takes rows from.
type list struct {
	level *record.Level // where its cells are
	node  *record.Node  // nil if the value has none
	whole record.Node
	size  int
	way   []uint32 // for each level above it, the cell that leads to it
	path  []string
}

func (l *list) len() int { return int(l.whole.Count) }

// largestList finds the array with the most text, among those that are not in a row of another. An
// array of one element counts as a wrapper, if a list inside is most of it.
func largestList(root *record.Level) list {
	best := search(root, record.Root)
	slices.Reverse(best.way)
	slices.Reverse(best.path)
	return best
}

// search returns the largest list in a cell, with its way and path from the inside out.
func search(l *record.Level, at uint32) (best list) {
	c := l.Cells[at]
	if !c.IsContainer() {
		return best
	}
	n, member := l.Child(c), 0
	for i := uint32(0); i < n.Count && n.Nested > 0 && (n.Shape != nil || n.Count == 1); i++ {
		if inner := search(l.Down, n.First+i); inner.size > best.size {
			best, member = inner, int(i)
		}
	}
	switch {
	case n.Shape == nil:
		if size := sizeOf(l.Down, n.First, n.First+n.Count); best.len() < 2 || best.size < size/2 {
			best = list{level: l.Down, node: n, whole: *n, size: size + 1}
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

// show makes the record hold only some rows of the list, until restore is called. Nothing is copied:
// the array's node is pointed at those cells.
func (l *list) show(offset, rows int) (restore func()) {
	if l.node == nil {
		return func() {}
	}
	n := l.node
	n.First, n.Count, n.Nested, n.Places = l.whole.First+uint32(offset), uint32(rows), 0, 0
	for i, c := range l.level.Cells[n.First:][:rows] {
		if c.IsContainer() {
			n.Nested, n.Places = n.Nested+1, n.Places|record.Place(uint32(i))
		}
	}
	return func() { *n = l.whole }
}
