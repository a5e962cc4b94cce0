package record

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// attaches reports whether a cell of the column c has its value below the row.
func (p *Printer) attaches(l *Level, c *Column, at uint32) bool {
	return l.Cells[at].IsContainer() && p.plans.Attaches(c, l.Down, l.Child(l.Cells[at]))
}

func (p *Printer) hasAttachment(t *Table, row *Node) bool {
	for _, column := range t.Attaching {
		if c := &t.Columns[column]; p.attaches(t.Level, c, c.Find(row)) {
			return true
		}
	}
	return false
}

// apartIsDue reports whether the next value of a field that is set apart belongs to row i.
func apartIsDue(t *Table, i int) bool { return len(t.Order) > 0 && t.Order[0]>>32 == uint64(i) }

// appendAttachments writes what stands below row i.
func (p *Printer) appendAttachments(out []byte, t *Table, i, indent int) []byte {
	row := &t.Rows[i]
	for _, column := range t.Attaching {
		c := &t.Columns[column]
		if at := c.Find(row); p.attaches(t.Level, c, at) {
			out = p.appendAttachment(out, t.Level, c, at, indent)
		}
	}
	for ; apartIsDue(t, i); t.Order = t.Order[1:] {
		c := &t.Apart[uint32(t.Order[0])]
		out = p.appendAttachment(out, t.Level, c, c.Find(row), indent)
	}
	return out
}

func (p *Printer) appendAttachment(out []byte, l *Level, c *Column, at uint32, indent int) []byte {
	cell := l.Cells[at]
	out = appendIndent(p.watched(out), indent)
	if c.Role == InlineSchema {
		return appendInlineBody(out, l.Down, l.Child(cell))
	}
	out = append(memory.Append(append(out, '.'), keyIn(c.Label(), p.in)), ' ')
	if !cell.IsContainer() {
		return p.appendAssignment(out, l, at)
	}
	n := l.Child(cell)
	switch {
	case n.Shape == nil && n.Count == 0:
		return append(out, "[0]\n"...)
	case n.Shape == nil && n.Nested == 0:
		return appendInline(out, l.Down, n)
	case c.Role != SharedSchema:
		return p.appendValue(out, l, at, indent+attachedIndent)
	case c.Inner == nil && c.Declared:
		return p.appendWholeRows(appendCountLine(out, int(n.Count)), l.Down.Down, l.Down.Children(n), indent+attachedIndent)
	}
	var t Table
	c.Shared(&t, l.Down, n)
	out = p.appendTable(out, &t, keys{}, indent+attachedIndent, !c.Declared)
	c.Declared = true
	return out
}

// appendInlineSchema writes the cell that declares the members of n.
func appendInlineSchema(out []byte, l *Level, n *Node) []byte {
	out = append(out, "^{"...)
	for field := range n.Count {
		if l.Cells[n.First+field].Ref != Omitted {
			out = append(append(out, names.Spell(n.Shape).Key(field)...), ',')
		}
	}
	return append(endDeclaration(out), '|')
}

// appendInlineBody writes the values of n as one line of cells.
func appendInlineBody(out []byte, l *Level, n *Node) []byte {
	for i := n.First; i < n.First+n.Count; i++ {
		if l.Cells[i].Ref != Omitted {
			out = memory.Append(out, l.Span(i, i+1))
		}
	}
	return endLine(out)
}
