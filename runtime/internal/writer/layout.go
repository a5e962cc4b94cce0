package writer

import (
	"github.com/gcfgen/gcfgen/runtime/internal/header"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// form is the way a container is written.
type form uint8

const (
	sectionForm  form = iota // an object, member by member
	keyedForm                // an object of objects, as a table
	emptyForm                // an array without elements
	inlineForm               // an array of scalars, on one line
	tableForm                // an array of objects
	expandedForm             // any other array, item by item
)

// position is where a container stands, which decides what its table header may hold.
type position uint8

const (
	inSection position = iota // after "##": constant columns move into the header
	inItem                    // after "@N" or ".field"
	inShared                  // after ".field", with the columns declared by an earlier row
)

// Indentation below a section or an item, and below a row's attachment.
const (
	nestedIndent   = 2
	attachedIndent = 4
)

// formOf selects the form of n (spec 7.2a.1 and 7.3).
func (l *level) formOf(n *node) form {
	switch {
	case n.shape != nil:
		if n.nested >= 2 && n.nested == n.present() && l.tabular(n) {
			return keyedForm
		}
		return sectionForm
	case n.count == 0:
		return emptyForm
	case n.nested == 0:
		return inlineForm
	case n.nested == n.count && l.tabular(n):
		return tableForm
	}
	return expandedForm
}

// tabular reports whether the containers in n are all objects, and one of them has a field that
// can be a column.
func (l *level) tabular(n *node) bool {
	rows, found := l.children(n), false
	if n.uneven == 0 {
		rows = rows[:1]
	}
	for i := range rows {
		if rows[i].shape == nil {
			return false
		}
		found = found || l.down.hasColumn(&rows[i])
	}
	return found
}

func (l *level) hasColumn(row *node) bool {
	if shape.Plain(row.shape) {
		return row.present() > 0
	}
	for i, name := range row.shape.Names {
		if l.cells[row.first+uint32(i)].ref != omittedCell && !shape.Loose(name) {
			return true
		}
	}
	return false
}

func (w *Writer) appendPayload(out []byte) []byte {
	w.plan.limit = len(out) + w.config.MaxOutput
	out = append(out, header.GenericLine...)
	root := &w.root
	if c := root.cells[1]; !c.isContainer() {
		out = appendAssignment(out, root.token(1))
	} else if n, f := root.child(c), root.down.formOf(root.child(c)); f == sectionForm {
		out = w.appendMembers(out, root.down, n, 0)
	} else {
		out = w.appendContainer(append(out, "## "...), root.down, n, f, 0, inSection)
	}
	w.fits(out, 0)
	return out
}

// fits reports whether out may grow by more bytes, and records an error if not.
func (w *Writer) fits(out []byte, more int) bool {
	if more > w.plan.limit-len(out) {
		w.tooLarge()
	}
	return w.err == nil
}

func (w *Writer) tooLarge() {
	if w.err == nil {
		w.fail(w.config.OutputError())
	}
}

// appendMembers writes the object n in section form (spec 7.2).
func (w *Writer) appendMembers(out []byte, l *level, n *node, indent int) []byte {
	plain := shape.Plain(n.shape)
	for field, name := range n.shape.Names {
		i := n.first + uint32(field)
		c := l.cells[i]
		if c.ref == omittedCell || !w.fits(out, 0) {
			continue
		}
		out = appendIndent(out, indent)
		if !c.isContainer() {
			out = appendAssignment(appendKey(out, name, plain), l.token(i))
			continue
		}
		child := l.child(c)
		switch f := l.down.formOf(child); f {
		case inlineForm:
			out = w.appendContainer(appendKey(out, name, plain), l.down, child, f, indent, inSection)
		case sectionForm:
			out = append(appendKey(append(out, "## "...), name, plain), '\n')
			out = w.appendMembers(out, l.down, child, indent+nestedIndent)
		default:
			out = append(appendKey(append(out, "## "...), name, plain), ' ')
			out = w.appendContainer(out, l.down, child, f, indent, inSection)
		}
	}
	return out
}

// appendValue writes cell i after an item's number or an attachment's name.
func (w *Writer) appendValue(out []byte, l *level, i uint32, indent int) []byte {
	c := l.cells[i]
	if !c.isContainer() {
		return appendAssignment(out, l.token(i))
	}
	child := l.child(c)
	return w.appendContainer(out, l.down, child, l.down.formOf(child), indent, inItem)
}

// appendContainer writes n from its bracket or braces on, with its body at indent.
func (w *Writer) appendContainer(out []byte, l *level, n *node, f form, indent int, pos position) []byte {
	if f == sectionForm {
		return w.appendMembers(append(out, "{}\n"...), l, n, indent)
	}
	out = appendCount(out, n.present())
	switch f {
	case keyedForm:
		return w.appendTable(append(out, ":]"...), l, n, indent, inItem)
	case tableForm:
		return w.appendTable(append(out, ']'), l, n, indent, pos)
	case inlineForm:
		return endLine(appendBytes(append(out, "]: "...), l.span(n.first, n.first+n.count)))
	}
	out = append(out, "]\n"...)
	for i := uint32(0); i < n.count && w.fits(out, 0); i++ {
		out = w.appendValue(appendID(appendIndent(out, indent), int(i)), l, n.first+i, indent+nestedIndent)
	}
	return out
}
