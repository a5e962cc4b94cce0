package record

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// keys are the members of the object that a keyed table stands for. An array has none.
type keys struct {
	names []string
	cells []Cell
}

func keysOf(l *Level, n *Node) keys {
	if n.Shape == nil {
		return keys{}
	}
	return keys{n.Shape.Names, l.Cells[n.First:][:n.Count]}
}

// appendTable writes t from its count on. Without declare, an earlier row has declared the columns.
func (p *Printer) appendTable(out []byte, t *Table, k keys, indent int, declare bool) []byte {
	if !p.fitsTable(out, t) {
		return out
	}
	if declare {
		out = p.appendHeader(out, len(t.Rows), t, k.names != nil)
	} else {
		out = appendCountLine(out, len(t.Rows))
	}
	if t.Columns == nil {
		return p.appendWholeRows(out, t.Level, t.Rows, indent)
	}
	if t.Runs && k.names == nil {
		return p.appendRunRows(out, t, indent)
	}
	member := 0
	for i := 0; i < len(t.Rows) && p.err == nil; i++ {
		row := &t.Rows[i]
		attached := row.Nested > 0 && p.hasAttachment(t, row) || apartIsDue(t, i)
		out = appendIndent(p.watched(out), indent)
		if attached {
			out = appendID(out, i)
		}
		if k.names != nil {
			for k.cells[member].Ref == Omitted {
				member++
			}
			out = append(scalar.AppendString(out, k.names[member], p.in), '|')
			member++
		}
		out = endLine(p.appendCells(out, t.Level, row, t.Columns, i == 0))
		if attached {
			out = p.appendAttachments(out, t, i, indent)
		}
	}
	return out
}

// fitsTable checks a table against the limits before any of it is written.
func (p *Printer) fitsTable(out []byte, t *Table) bool {
	if p.err == nil && uint64(t.Width) > uint64(p.config.MaxColumns) {
		p.err = p.config.ColumnsError()
	}
	return p.fits(out, 2*uint64(t.Width)*uint64(len(t.Rows)))
}

func (p *Printer) appendWholeRows(out []byte, l *Level, rows []Node, indent int) []byte {
	if indent == 0 {
		return appendEvenRows(out, l, rows)
	}
	for i := range rows {
		row := &rows[i]
		out = endLine(memory.Append(appendIndent(p.watched(out), indent), l.Span(row.First, row.First+row.Count)))
	}
	return out
}

// appendRunRows writes rows that are nothing but runs of their cells, with no decision about any of them.
func (p *Printer) appendRunRows(out []byte, t *Table, indent int) []byte {
	buf, columns := t.Level.Buf, t.Columns
	for i := range t.Rows {
		before := t.Level.Cells[t.Rows[i].First-1:] // a run starts at the end of the cell before it
		out = appendIndent(p.watched(out), indent)
		for j := 0; j < len(columns); j += int(columns[j].Step) {
			c := &columns[j]
			out = memory.Append(out, buf[before[c.Field].End:before[c.Field+c.Width].End])
		}
		out = endLine(out)
	}
	return out
}

// appendEvenRows appends neighbouring rows of scalars as they were recorded, in one copy.
func appendEvenRows(dst []byte, l *Level, rows []Node) []byte {
	if len(rows) == 0 {
		return dst
	}
	first, width := rows[0].First, rows[0].Count
	ends := l.Cells[first-1 : first+width*uint32(len(rows))]
	shift := len(dst) - int(ends[0].End) - 1
	dst = append(dst, l.Buf[ends[0].End:ends[len(ends)-1].End]...)
	for i := int(width); i < len(ends); i += int(width) {
		dst[shift+int(ends[i].End)] = '\n'
	}
	return dst
}

// appendCells writes the cells of a row, or the leaves of a flattened object in it.
func (p *Printer) appendCells(out []byte, l *Level, n *Node, columns []Column, firstRow bool) []byte {
	for i := 0; i < len(columns); i += int(columns[i].Step) {
		c := &columns[i]
		if c.Width == 0 {
			continue
		}
		if c.Run {
			out = memory.Append(out, l.Span(n.First+c.Field, n.First+c.Field+c.Width))
			continue
		}
		at := c.Find(n)
		switch cell := l.Cells[at]; {
		case cell.Ref == Omitted:
			out = appendRepeated(out, scalar.Absent, c.Width)
		case c.Role == Paths && cell.IsContainer():
			out = p.appendCells(out, l.Down, l.Child(cell), c.Inner, false)
		case c.Role == Paths:
			out = appendRepeated(out, scalar.Null, c.Width)
		case c.Role == InlineSchema && firstRow:
			out = appendInlineSchema(out, l.Down, l.Child(cell))
		case p.attaches(l, c, at):
			out = append(out, scalar.Marker+"|"...)
		default:
			out = append(p.appendCell(out, l, at, p.in), '|')
		}
	}
	return out
}

func appendRepeated(out []byte, token string, n uint32) []byte {
	for range n {
		out = append(out, token[0], '|')
	}
	return out
}
