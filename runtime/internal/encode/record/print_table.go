package record

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// appendTable writes t, the plan for n, from its count on. Without declare, an earlier row has declared the columns.
func (p *Printer) appendTable(out []byte, t *table, l *Level, n *Node, indent int, declare bool) []byte {
	if !p.fitsTable(out, t) {
		return out
	}
	if declare {
		out = p.appendHeader(out, len(t.rows), t, n.Shape != nil)
	} else {
		out = appendCountLine(out, len(t.rows))
	}
	if indent == 0 && n.Shape == nil && t.asRecorded() {
		return appendRecordedRows(out, t)
	}
	for i, member := 0, uint32(0); i < len(t.rows) && p.err == nil; i, member = i+1, member+1 {
		numbered := t.rows[i].Nested > 0 && p.hasAttachment(t, &t.rows[i]) || t.apartIsDue(i)
		out = p.startLine(out, indent)
		if numbered {
			out = appendID(out, i)
		}
		if n.Shape != nil {
			for l.Cells[n.First+member].Ref == Omitted {
				member++
			}
			out = append(scalar.AppendString(out, n.Shape.Names[member], p.in), '|')
		}
		out = endLine(p.appendCells(out, t.level, &t.rows[i], t.columns, i == 0))
		if numbered {
			out = p.appendAttachments(out, t, i, indent)
		}
	}
	return out
}

// asRecorded reports whether the rows of t are all their cells in one run, with nothing below them.
func (t *table) asRecorded() bool {
	return t.columns[0].run && t.columns[0].width == t.rows[0].Count && len(t.attaching) == 0
}

// appendRecordedRows writes such rows in one copy, and then ends each line. That saves a tenth of a call on a flat table.
func appendRecordedRows(out []byte, t *table) []byte {
	first, end := t.rows[0].First, t.rows[0].First+t.width*uint32(len(t.rows))
	shift := len(out) - int(t.level.Cells[first-1].End) - 1
	out = append(out, t.level.Span(first, end)...)
	for last := first + t.width - 1; last < end; last += t.width {
		out[shift+int(t.level.Cells[last].End)] = '\n'
	}
	return out
}

// fitsTable checks a table against the limits before any of it is written.
func (p *Printer) fitsTable(out []byte, t *table) bool {
	if p.err == nil && uint64(t.width) > uint64(p.config.MaxColumns) {
		p.err = p.config.ColumnsError()
	}
	return p.fits(out, 2*uint64(t.width)*uint64(len(t.rows)))
}

// appendCells writes the cells of a row, or the leaves of a flattened object in it.
func (p *Printer) appendCells(out []byte, l *Level, n *Node, columns []column, firstRow bool) []byte {
	for i := 0; i < len(columns); i += int(columns[i].step) {
		c := &columns[i]
		if c.width == 0 {
			continue
		}
		if c.run {
			out = memory.Append(out, l.Span(n.First+c.field, n.First+c.field+c.width))
			continue
		}
		at := c.find(n)
		switch cell := l.Cells[at]; {
		case c.role == paths && cell.IsContainer():
			out = p.appendCells(out, l.Down, l.Child(cell), c.inner, false)
		case c.role == paths, cell.Ref == Omitted:
			// Each leaf is absent or null as a whole.
			filler := scalar.Null[0]
			if cell.Ref == Omitted {
				filler = scalar.Absent[0]
			}
			for range c.width {
				out = append(out, filler, '|')
			}
		case c.role == inlineSchema && firstRow:
			out = appendInlineSchema(out, l.Down, l.Child(cell))
		case p.in == scalar.Generic:
			out = memory.Append(out, l.Span(at, at+1))
		case p.attaches(l, c, at):
			out = append(out, scalar.Marker+"|"...)
		default:
			out = append(p.appendCell(out, l, at, p.in), '|')
		}
	}
	return out
}
