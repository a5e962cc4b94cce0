package writer

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// minInlineKeys is the size from which an object is worth an inline schema (spec 7.4.5.1).
const minInlineKeys = 3

// inlinable reports whether the objects in a field have only scalars, under the names of the
// first row's object and in its order.
func (l *level) inlinable(rows []node, field uint32) bool {
	first := l.child(l.cells[rows[0].first+field])
	if first.present() < minInlineKeys {
		return false
	}
	for i := range rows {
		if c := l.cells[rows[i].first+field]; c.isContainer() {
			if n := l.child(c); n.nested > 0 || !l.down.sameNames(first, n) {
				return false
			}
		}
	}
	return true
}

// sameNames reports whether two objects have the same members in the same order.
func (l *level) sameNames(a, b *node) bool {
	if a.present() != b.present() {
		return false
	}
	if a.shape == b.shape && a.omitted == 0 {
		return true
	}
	var j uint32
	for i, name := range a.shape.Names {
		if l.cells[a.first+uint32(i)].ref == omittedCell {
			continue
		}
		for l.cells[b.first+j].ref == omittedCell {
			j++
		}
		if b.shape.Names[j] != name {
			return false
		}
		j++
	}
	return true
}

// appendInlineSchema writes the cell that declares the members of n.
func (l *level) appendInlineSchema(out []byte, n *node) []byte {
	out = append(out, "^{"...)
	for field, name := range n.shape.Names {
		if l.cells[n.first+uint32(field)].ref != omittedCell {
			out = append(appendKey(out, name, shape.Plain(n.shape)), ',')
		}
	}
	return append(endDeclaration(out), '|')
}

// appendInlineBody writes the values of n as one line of cells.
func (l *level) appendInlineBody(out []byte, n *node) []byte {
	for i := n.first; i < n.first+n.count; i++ {
		if l.cells[i].ref != omittedCell {
			out = appendBytes(out, l.span(i, i+1))
		}
	}
	return endLine(out)
}

// shareable reports whether the arrays in a field are all tables of scalars with the same
// columns, so that the first row's declaration can serve the rest (spec 7.4.5.3).
func (w *Writer) shareable(l *level, rows []node, field uint32) bool {
	start := len(w.plan.columns)
	defer func() { w.plan.columns = w.plan.columns[:start] }()
	arrays, cells := l.down, l.down.down
	var declared []column
	var model, whole *shape.Shape // whole is model if all its fields are declared, in their order
	for i := range rows {
		c := l.cells[rows[i].first+field]
		if !c.isContainer() {
			continue
		}
		if even := arrays.evenRows(l.child(c)); even != nil && even[0].shape == whole {
			continue
		}
		if arrays.formOf(l.child(c)) != tableForm {
			return false
		}
		table := arrays.children(l.child(c))
		s := surveyOf(table)
		if s.nested {
			return false
		}
		columns := w.pushColumns(cells, table, s)
		names := table[0].shape.Names // of the shape that pushColumns has given the rows
		if model == nil {
			declared, model = columns, table[0].shape
			// A loose field is not in the declaration, and its rows need numbers.
			if len(columns) == 0 || slices.ContainsFunc(columns, func(c column) bool { return shape.Loose(names[c.field]) }) {
				return false
			}
			if len(declared) == len(model.Names) && declared[len(declared)-1].firstRow == 0 {
				whole = model
			}
			continue
		}
		if !slices.EqualFunc(declared, columns, func(a, b column) bool { return model.Names[a.field] == names[b.field] }) {
			return false
		}
		w.plan.columns = w.plan.columns[:start+len(declared)]
	}
	return true
}
