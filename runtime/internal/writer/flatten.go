package writer

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// flatten pushes the runs that write a field of objects as path columns (spec 7.4.6), if the
// objects allow it.
func (w *Writer) flatten(l *level, rows []node, field uint32) bool {
	p := &w.plan
	p.values, p.undo = p.values[:0], p.undo[:0]
	for i := range rows {
		if c := l.cells[rows[i].first+field]; c.isContainer() {
			n := l.child(c)
			// An object whose leaves are all null would read back as null itself (spec 7.4.6.2).
			if l.down.allNull(n) {
				return false
			}
			p.values = append(p.values, n)
		}
	}
	start := len(p.runs)
	if w.pushPaths(l.down, p.values, field) {
		return true
	}
	p.runs = p.runs[:start]
	for _, u := range slices.Backward(p.undo) {
		*u.node = u.was
	}
	return false
}

// pushPaths pushes a run for the objects, which stand in the given field of their parents, and
// below it the runs of their leaves. They must have one set of names, and under each name only
// scalars, or only objects of which the same is true.
func (w *Writer) pushPaths(l *level, objects []*node, field uint32) bool {
	first := objects[0]
	for _, n := range objects {
		if n.shape == nil || n.present() == 0 || n.present() != first.present() || n.nested != first.nested {
			return false
		}
	}
	if !w.alignToFirst(l, objects) {
		return false
	}
	p := &w.plan
	self, leaves := len(p.runs), uint32(0)
	p.runs = append(p.runs, run{kind: pathRun, from: field})
	open := false
	for f, name := range first.shape.Names {
		f := uint32(f)
		model := l.cells[first.first+f]
		if first.nested+first.omitted > 0 && !l.alike(objects, f, model) {
			return false
		}
		switch {
		case model.ref == omittedCell:
			continue
		case !shape.Plain(first.shape) && !shape.Flattenable(name):
			return false
		case model.ref == scalarCell:
			p.pushCell(f, open)
			leaves, open = leaves+1, true
			continue
		}
		base, inner := len(p.values), len(p.runs)
		for _, n := range objects {
			p.values = append(p.values, l.child(l.cells[n.first+f]))
		}
		if !w.pushPaths(l.down, p.values[base:], f) {
			return false
		}
		p.values = p.values[:base]
		leaves, open = leaves+p.runs[inner].leaves, false
	}
	p.runs[self].inner, p.runs[self].leaves = uint32(len(p.runs)-self-1), leaves
	return true
}

// alike reports whether the field is omitted, a scalar or a container in all objects, as in model.
func (l *level) alike(objects []*node, field uint32, model cell) bool {
	for _, n := range objects {
		if min(l.cells[n.first+field].ref, firstNode) != min(model.ref, firstNode) {
			return false
		}
	}
	return true
}

// allNull reports whether n holds no scalar but null, at any depth.
func (l *level) allNull(n *node) bool {
	for i := n.first; i < n.first+n.count; i++ {
		c := l.cells[i]
		if c.ref == scalarCell && !l.isNull(i) || c.isContainer() && !l.down.allNull(l.child(c)) {
			return false
		}
	}
	return true
}

// appendPaths declares a column for each leaf of n, a flattened object with the given name.
func (w *Writer) appendPaths(out []byte, l *level, n *node, name string) []byte {
	p := &w.plan
	p.path = append(p.path, name)
	for field, leaf := range n.shape.Names {
		switch c := l.cells[n.first+uint32(field)]; {
		case c.isContainer():
			out = w.appendPaths(out, l.down, l.child(c), leaf)
		case c.ref == scalarCell && w.fits(out, 0):
			out = append(out, '"')
			for _, step := range p.path {
				out = append(scalar.AppendEscaped(out, step), shape.PathSeparator...)
			}
			out = append(scalar.AppendEscaped(out, leaf), '"', ',')
		}
	}
	p.path = p.path[:len(p.path)-1]
	return out
}
