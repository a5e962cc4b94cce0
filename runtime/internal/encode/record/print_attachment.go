package record

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

func (p *Printer) hasAttachment(t *table, row *Node) bool {
	for _, i := range t.attaching {
		if c := &t.columns[i]; p.attaches(t.level, c, c.find(row)) {
			return true
		}
	}
	return false
}

// apartIsDue reports whether the next value of a field that is set apart belongs to a row.
func (t *table) apartIsDue(row int) bool { return len(t.apart) > 0 && t.apart[0].row == row }

// appendAttachments writes what stands below a row.
func (p *Printer) appendAttachments(out []byte, t *table, row, indent int) []byte {
	for _, i := range t.attaching {
		c := &t.columns[i]
		if at := c.find(&t.rows[row]); p.attaches(t.level, c, at) {
			out = p.appendAttachment(out, t.level, c, at, indent)
		}
	}
	for ; t.apartIsDue(row); t.apart = t.apart[1:] {
		out = p.appendAttachment(out, t.level, t.apart[0].column, t.apart[0].cell, indent)
	}
	return out
}

func (p *Printer) appendAttachment(out []byte, l *Level, c *column, at uint32, indent int) []byte {
	cell := l.Cells[at]
	out = p.startLine(out, indent)
	if c.role == inlineSchema {
		return appendInlineBody(out, l.Down, l.Child(cell))
	}
	out = append(memory.Append(append(out, '.'), keyIn(c.label(), p.in)), ' ')
	switch {
	case cell.IsContainer() && l.Child(cell).Count == 0 && l.Child(cell).Shape == nil:
		return append(out, "[0]\n"...)
	case c.role != sharedSchema || !cell.IsContainer():
		return p.appendValue(out, nil, l, at, indent+attachedIndent, inItem)
	}
	n, declare := l.Child(cell), !c.declared
	c.declared = true
	t := table{level: l.Down.Down, rows: l.Down.Children(n), columns: c.inner, width: c.innerWidth}
	return p.appendTable(out, &t, l.Down, n, indent+attachedIndent, declare)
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
