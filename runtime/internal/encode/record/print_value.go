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

// appendRoot writes the value of a payload (spec 7.1).
func (p *Printer) appendRoot(out []byte, root *Level) []byte {
	c := root.Cells[Root]
	if !c.IsContainer() {
		return p.appendAssignment(out, root, Root)
	}
	l, n := root.Down, root.Child(c)
	form := p.plans.FormOf(l, n)
	out, done := p.tryTable(out, nil, "## ", l, n, form, 0, AtRoot)
	switch {
	case done:
		return out
	case p.plans.Inlines(l, n, AtRoot):
		return p.appendAssignment(out, root, Root)
	case n.Shape != nil:
		return p.appendMembers(out, l, n, 0)
	}
	return p.appendList(append(out, "## "...), l, n, form, 0)
}

// appendAssignment writes a cell as the rest of a line.
func (p *Printer) appendAssignment(out []byte, l *Level, at uint32) []byte {
	return append(p.appendCell(append(out, '='), l, at, p.in), '\n')
}

// appendMembers writes the object n in section form (spec 7.2).
func (p *Printer) appendMembers(out []byte, l *Level, n *Node, indent int) []byte {
	if n.Count == 0 {
		return out
	}
	spelling := names.Spell(n.Shape)
	for field, c := range l.Cells[n.First:][:n.Count] {
		if c.Ref == Omitted {
			continue
		}
		at, key := n.First+uint32(field), spelling.Key(uint32(field))
		out = appendIndent(p.watched(out), indent)
		if !c.IsContainer() {
			out = p.appendAssignment(memory.Append(out, keyIn(key, p.in)), l, at)
			continue
		}
		if p.err != nil {
			break
		}
		out = p.appendSection(out, key, l.Down, l.Child(c), indent)
	}
	return out
}

// appendSection writes a container that is a member of an object.
func (p *Printer) appendSection(out, key []byte, l *Level, n *Node, indent int) []byte {
	form, at := p.plans.FormOf(l, n), InRoot
	if indent > 0 {
		at = Indented
	}
	key = keyIn(key, p.in)
	out, done := p.tryTable(out, key, "## ", l, n, form, indent, at)
	counted := form == Inline
	if p.plans.Compact() && (counted || form == Empty) {
		// The official SDK for JavaScript cannot read an inline array whose name has a bracket.
		counted, form = !p.plans.Spec35 || bytes.IndexByte(key, '[') < 0, Expanded
	}
	switch {
	case done:
		return out
	case p.plans.Inlines(l, n, at):
		return append(p.appendInlineValue(append(append(out, key...), '='), l, n), '\n')
	case counted:
		return appendInline(append(out, key...), l, n)
	}
	out = append(append(out, "## "...), key...)
	if n.Shape != nil {
		return p.appendMembers(append(out, '\n'), l, n, indent+nestedIndent)
	}
	return p.appendList(append(out, ' '), l, n, form, indent)
}

// appendValue writes a cell after an item's number or an attachment's name.
func (p *Printer) appendValue(out []byte, l *Level, at uint32, indent int) []byte {
	c := l.Cells[at]
	if !c.IsContainer() {
		return p.appendAssignment(out, l, at)
	}
	l, n := l.Down, l.Child(c)
	form := p.plans.FormOf(l, n)
	out, done := p.tryTable(out, nil, "", l, n, form, indent, InItem)
	switch {
	case done:
		return out
	case p.plans.Inlines(l, n, InItem):
		return append(p.appendInlineValue(append(out, '='), l, n), '\n')
	case n.Shape != nil:
		return p.appendMembers(append(out, "{}\n"...), l, n, indent)
	}
	return p.appendList(out, l, n, form, indent)
}

// tryTable writes lead, the key if there is one, and n from its count on, if the plan makes it a table.
func (p *Printer) tryTable(out, key []byte, lead string, l *Level, n *Node, form Form, indent int, at Position) (_ []byte, done bool) {
	if form != Keyed && form != Tabular {
		return out, false
	}
	var t Table
	mark := p.plans.Mark()
	done = p.plans.Table(&t, l, n, at)
	if done {
		out = append(append(out, lead...), key...)
		if key != nil {
			out = append(out, ' ')
		}
		out = p.appendTable(out, &t, keysOf(l, n), indent, true)
	}
	p.plans.Drop(mark)
	return out, done
}

// appendList writes an array that is no table from its count on, with any items at indent.
func (p *Printer) appendList(out []byte, l *Level, n *Node, form Form, indent int) []byte {
	if form == Inline {
		return appendInline(out, l, n)
	}
	out = appendCountLine(out, int(n.Count))
	for i := uint32(0); i < n.Count && p.err == nil; i++ {
		out = p.appendValue(appendID(appendIndent(p.watched(out), indent), int(i)), l, n.First+i, indent+nestedIndent)
	}
	return out
}

// appendInline writes an array of scalars from its count on. Without any, the line ends after the colon.
func appendInline(out []byte, l *Level, n *Node) []byte {
	return endLine(memory.Append(append(appendCount(out, int(n.Count)), "]: "...), l.Span(n.First, n.First+n.Count)))
}
