package printer

import (
	"github.com/gcfgen/gcfgen/runtime/internal/generic/plan"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// attaches reports whether a row has an attachment for a column.
func attaches(l *record.Level, c *plan.Column, row *record.Node) bool {
	return c.Role >= plan.InlineSchema && l.Cells[c.Find(row)].IsContainer()
}

func hasAttachment(t *plan.Table, row *record.Node) bool {
	for i := range t.Columns {
		if attaches(t.Level, &t.Columns[i], row) {
			return true
		}
	}
	return false
}

// apartIsDue reports whether the next value of a field that is set apart belongs to row i.
func apartIsDue(t *plan.Table, i int) bool { return len(t.Order) > 0 && t.Order[0]>>32 == uint64(i) }

// appendAttachments writes what stands below row i.
func (p *Printer) appendAttachments(out []byte, t *plan.Table, i, indent int) []byte {
	row := &t.Rows[i]
	for column := range t.Columns {
		if c := &t.Columns[column]; attaches(t.Level, c, row) {
			out = p.appendAttachment(out, t.Level, c, c.Find(row), indent, i == 0)
		}
	}
	for ; apartIsDue(t, i); t.Order = t.Order[1:] {
		c := &t.Apart[uint32(t.Order[0])]
		out = p.appendAttachment(out, t.Level, c, c.Find(row), indent, i == 0)
	}
	return out
}

func (p *Printer) appendAttachment(out []byte, l *record.Level, c *plan.Column, at uint32, indent int, firstRow bool) []byte {
	cell := l.Cells[at]
	out = appendIndent(p.watched(out), indent)
	if c.Role == plan.InlineSchema {
		return appendInlineBody(out, l.Down, l.Child(cell))
	}
	out = append(appendKey(append(out, '.'), c.Name, c.Bare), ' ')
	if c.Role != plan.SharedSchema || !cell.IsContainer() {
		return p.appendValue(out, l, at, indent+attachedIndent)
	}
	t := c.Shared(l.Down, l.Child(cell))
	return p.appendTable(out, &t, keys{}, indent+attachedIndent, firstRow)
}

// appendInlineSchema writes the cell that declares the members of n.
func appendInlineSchema(out []byte, l *record.Level, n *record.Node) []byte {
	out = append(out, "^{"...)
	for field, name := range n.Shape.Names {
		if l.Cells[n.First+uint32(field)].Ref != record.Omitted {
			out = append(appendKey(out, name, shape.Plain(n.Shape)), ',')
		}
	}
	return append(endDeclaration(out), '|')
}

// appendInlineBody writes the values of n as one line of cells.
func appendInlineBody(out []byte, l *record.Level, n *record.Node) []byte {
	for i := n.First; i < n.First+n.Count; i++ {
		if l.Cells[i].Ref != record.Omitted {
			out = appendBytes(out, l.Span(i, i+1))
		}
	}
	return endLine(out)
}
