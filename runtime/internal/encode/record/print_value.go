package record

import (
	"bytes"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// Indentation below a section or an item, and below a row's attachment.
const (
	nestedIndent   = 2
	attachedIndent = 4
)

// appendValue writes a cell from its key on, which only the member of a section has. Any rows or items go at
// indent, and so do the members of an object without a key.
func (p *Printer) appendValue(out, key []byte, l *Level, cell uint32, indent int, at position) []byte {
	if !l.Cells[cell].IsContainer() {
		return p.appendAssignment(out, key, l, cell)
	}
	down, n := l.Down, l.Child(l.Cells[cell])
	if n.Nested > 0 && p.mayBeTable(down, n) {
		var t table
		start := p.mark()
		pays := p.planTable(&t, down, n, at)
		if pays {
			out = p.appendTable(appendHeading(out, key, at), &t, down, n, indent, true)
		}
		p.drop(start)
		if pays {
			return out
		}
	}
	switch {
	case p.dense && p.inlines(down, n, at):
		return p.appendAssignment(out, key, l, cell)
	case n.Shape == nil:
		return p.appendList(out, key, down, n, indent, at)
	case key != nil:
		out, indent = append(memory.Append(append(out, "## "...), key), '\n'), indent+nestedIndent
	case at == inItem:
		out = append(out, "{}\n"...)
	}
	return p.appendMembers(out, down, n, indent)
}

// appendMembers writes the object n in section form (spec 7.2).
func (p *Printer) appendMembers(out []byte, l *Level, n *Node, indent int) []byte {
	spelling := names.Spell(n.Shape)
	for field, c := range l.Cells[n.First:][:n.Count] {
		if c.Ref != Omitted && p.err == nil {
			out = p.appendMember(out, spelling.Key(uint32(field)), l, n.First+uint32(field), indent)
		}
	}
	return out
}

func (p *Printer) appendMember(out, key []byte, l *Level, cell uint32, indent int) []byte {
	out = p.startLine(out, indent)
	if p.dense {
		key = keyIn(key, p.in)
	} else if !l.Cells[cell].IsContainer() {
		// Most members are spelled as they were recorded.
		return endLine(memory.Append(append(memory.Append(out, key), '='), l.Span(cell, cell+1)))
	}
	if indent > 0 {
		return p.appendValue(out, key, l, cell, indent, indented)
	}
	return p.appendValue(out, key, l, cell, indent, inRoot)
}

// appendAssignment writes a key, if there is one, and a cell as the rest of the line.
func (p *Printer) appendAssignment(out, key []byte, l *Level, cell uint32) []byte {
	return append(p.appendCell(append(memory.Append(out, key), '='), l, cell, p.in), '\n')
}

// appendHeading writes what stands before the count of a table or a list.
func appendHeading(out, key []byte, at position) []byte {
	if at != inItem {
		out = append(out, "## "...)
	}
	if key != nil {
		out = append(append(out, key...), ' ')
	}
	return out
}

// appendList is appendValue for an array that is no table. Scalars go on one line, and all else is expanded
// item by item (spec 7.5 to 7.7).
func (p *Printer) appendList(out, key []byte, l *Level, n *Node, indent int, at position) []byte {
	oneLine := n.Nested == 0 && n.Count > 0
	if key != nil && n.Nested == 0 && !p.canonical {
		// The official SDK for JavaScript cannot read an inline array whose name has a bracket.
		oneLine = !p.Spec35 || bytes.IndexByte(key, '[') < 0
	}
	if oneLine && key != nil {
		out = append(out, key...)
	} else {
		out = appendHeading(out, key, at)
	}
	if oneLine {
		// Without any elements, the line ends after the colon.
		return endLine(memory.Append(append(appendCount(out, int(n.Count)), "]: "...), l.Span(n.First, n.First+n.Count)))
	}
	out = appendCountLine(out, int(n.Count))
	for i := uint32(0); i < n.Count && p.err == nil; i++ {
		out = p.appendValue(appendID(p.startLine(out, indent), int(i)), nil, l, n.First+i, indent+nestedIndent, inItem)
	}
	return out
}
