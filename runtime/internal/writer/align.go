package writer

import (
	"math"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// Objects of different shapes are recorded again under a common one, so that everything after
// can find a field by its position.

// realigned remembers an object as it was before it was aligned.
type realigned struct {
	node *node
	was  node
}

// unite aligns the rows to the union of their fields. It reports false if they would be too large.
func (w *Writer) unite(l *level, rows []node) bool {
	union := &w.shapes.index
	defer union.Reset()
	union.Reserve(int(rows[0].count))
	for i := range rows {
		row := &rows[i]
		if i > 0 && row.shape == rows[i-1].shape && rows[i-1].omitted == 0 {
			continue
		}
		for field, name := range row.shape.Names {
			if l.cells[row.first+uint32(field)].ref != omittedCell {
				union.Add(name)
			}
		}
	}
	// Rows with little in common make a table that is quadratic in the size of the value.
	width := len(union.Names())
	if width > w.config.MaxColumns {
		w.fail(w.config.ColumnsError())
		return false
	}
	padded := 2 * uint64(len(rows)) * uint64(width)
	if padded > uint64(w.config.MaxOutput) || padded+2*uint64(len(l.buf)) > math.MaxUint32 {
		w.tooLarge()
		return false
	}
	common := w.shapes.add(union.Names())
	for i := range rows {
		w.align(l, &rows[i], common, union)
	}
	return true
}

// align records the object n again with the fields of to, whose names are in index. It reports
// false, and changes nothing, if n has a member that to lacks.
func (w *Writer) align(l *level, n *node, to *shape.Shape, index *shape.Index) bool {
	if n.shape == to || slices.Equal(n.shape.Names, to.Names) {
		n.shape = to
		return true
	}
	w.plan.slots = slices.Grow(w.plan.slots[:0], len(to.Names))
	slots := w.plan.slots[:len(to.Names)]
	clear(slots)
	for field, name := range n.shape.Names {
		if at := n.first + uint32(field); l.cells[at].ref != omittedCell {
			slot := index.Find(name)
			if slot < 0 {
				return false
			}
			slots[slot] = at
		}
	}
	first, present := uint32(len(l.cells)), n.present()
	for _, at := range slots {
		ref := uint32(omittedCell)
		if at == 0 {
			l.buf = append(l.buf, '~', '|')
		} else {
			l.buf, ref = append(l.buf, l.span(at, at+1)...), l.cells[at].ref
		}
		l.cells = append(l.cells, cell{end: uint32(len(l.buf)), ref: ref})
	}
	n.shape, n.first, n.count = to, first, uint32(len(slots))
	n.omitted = n.count - present
	return true
}

// alignToFirst gives all objects the shape of the first, if their members allow it. The planner
// can undo this, since an object that is not flattened after all keeps its own order.
func (w *Writer) alignToFirst(l *level, objects []*node) bool {
	to, index := objects[0].shape, &w.shapes.index
	defer index.Reset()
	for _, n := range objects {
		if n.shape == to {
			continue
		}
		if len(index.Names()) == 0 {
			for _, name := range to.Names {
				index.Add(name)
			}
		}
		w.plan.undo = append(w.plan.undo, realigned{n, *n})
		if !w.align(l, n, to, index) {
			return false
		}
	}
	return true
}
