package writer

import (
	"github.com/gcfgen/gcfgen/runtime/internal/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// run is a stretch of a row that is written in one step.
type run struct {
	kind   runKind
	from   uint32 // the first field
	leaves uint32 // how many cells it writes
	inner  uint32 // how many of the runs after a pathRun belong to its object
}

type runKind uint8

const (
	cellRun   runKind = iota // neighbouring cells, as they were recorded
	pathRun                  // the leaves of a flattened object
	schemaRun                // "^", with an inline schema in the first row
)

// pushCell adds a field to the last run if that is open and ends just before it.
func (p *planner) pushCell(field uint32, open bool) {
	if open {
		if last := &p.runs[len(p.runs)-1]; last.from+last.leaves == field {
			last.leaves++
			return
		}
	}
	p.runs = append(p.runs, run{kind: cellRun, from: field, leaves: 1})
}

// appendWholeRows writes rows that need no rearranging.
func (l *level) appendWholeRows(out []byte, rows []node, indent int) []byte {
	for i := range rows {
		row := &rows[i]
		out = endLine(appendBytes(appendIndent(out, indent), l.span(row.first, row.first+row.count)))
	}
	return out
}

// appendRows writes the body of t. If the container n of level parent is an object, each row
// starts with its member name.
func (w *Writer) appendRows(out []byte, t *table, parent *level, n *node, indent int) []byte {
	l, member := t.level, uint32(0)
	done := 0
	if t.scalars && n.shape == nil && indent == 0 {
		if n.uneven == 0 && t.runs[0].leaves == t.rows[0].count {
			return l.appendEvenRows(out, t.rows)
		}
		out, done = l.appendScalarRows(out, t.rows, t.runs)
	}
	for i := done; i < len(t.rows); i++ {
		row := &t.rows[i]
		attached := (row.nested > 0 || t.loose) && t.hasAttachment(row)
		out = appendIndent(out, indent)
		if attached {
			out = appendID(out, i)
		}
		if n.shape != nil {
			for parent.cells[n.first+member].ref == omittedCell {
				member++
			}
			out = append(scalar.AppendString(out, n.shape.Names[member]), '|')
			member++
		}
		out = endLine(l.appendRuns(out, row.first, t.runs, i == 0))
		if attached {
			out = w.appendAttachments(out, t, i, indent)
		}
		if !w.fits(out, 0) {
			break
		}
	}
	return out
}

// appendRuns writes the cells of the object that starts at cell first.
func (l *level) appendRuns(out []byte, first uint32, runs []run, declare bool) []byte {
	for i := 0; i < len(runs); i++ {
		r := &runs[i]
		at := first + r.from
		if r.kind == cellRun {
			out = appendBytes(out, l.span(at, at+r.leaves))
			continue
		}
		switch c := l.cells[at]; {
		case r.kind == schemaRun && declare:
			out = l.down.appendInlineSchema(out, l.child(c))
		case r.kind == pathRun && c.isContainer():
			out = l.down.appendRuns(out, l.child(c).first, runs[i+1:][:r.inner], false)
		default:
			// The cell is "^", or "-" or "~" for a whole flattened object: one for each leaf.
			for range max(r.leaves, 1) {
				out = append(out, l.token(at)[0], '|')
			}
		}
		i += int(r.inner)
	}
	return out
}

// attaches reports whether the cell of a column has an attachment below its row.
func (c column) attaches(at cell) bool {
	if c.role == looseRole {
		return at.ref != omittedCell
	}
	return c.role != flatRole && at.isContainer()
}

func (t *table) hasAttachment(row *node) bool {
	for _, c := range t.columns {
		if c.attaches(t.level.cells[row.first+c.field]) {
			return true
		}
	}
	return false
}

// appendAttachments writes what stands below row i: in column order, the loose fields last.
func (w *Writer) appendAttachments(out []byte, t *table, i, indent int) []byte {
	for _, c := range t.columns {
		if c.role > flatRole && c.role != looseRole {
			out = w.appendAttachment(out, t, c, i, indent)
		}
	}
	if t.loose {
		for _, c := range t.columns {
			if c.role == looseRole {
				out = w.appendAttachment(out, t, c, i, indent)
			}
		}
	}
	return out
}

func (w *Writer) appendAttachment(out []byte, t *table, c column, i, indent int) []byte {
	l, row := t.level, &t.rows[i]
	at := row.first + c.field
	if !c.attaches(l.cells[at]) {
		return out
	}
	out = appendIndent(out, indent)
	if c.role == inlineRole {
		return l.down.appendInlineBody(out, l.child(l.cells[at]))
	}
	out = append(appendKey(append(out, '.'), row.shape.Names[c.field], shape.Plain(row.shape)), ' ')
	if (c.role == sharedRole || c.shares && l.cells[at].isContainer()) && i > 0 {
		n := l.child(l.cells[at])
		if rows := l.down.evenRows(n); rows != nil {
			out = append(appendCount(out, n.count), ']', '\n')
			return l.down.down.appendWholeRows(out, rows, indent+attachedIndent)
		}
		return w.appendContainer(out, l.down, n, tableForm, indent+attachedIndent, inShared)
	}
	return w.appendValue(out, l, at, indent+attachedIndent)
}
