package printer

import (
	"github.com/gcfgen/gcfgen/runtime/internal/generic/plan"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// Indentation below a section or an item, and below a row's attachment.
const (
	nestedIndent   = 2
	attachedIndent = 4
)

// appendRoot writes the value of a payload (spec 7.1).
func (p *Printer) appendRoot(out []byte, root *record.Level) []byte {
	c := root.Cells[record.Root]
	if !c.IsContainer() {
		return appendAssignment(out, root.Span(record.Root, record.Root+1))
	}
	l, n := root.Down, root.Child(c)
	if form := plan.FormOf(l, n); form != plan.Section {
		return p.appendContainer(append(out, "## "...), l, n, form, 0, plan.InSection)
	}
	return p.appendMembers(out, l, n, 0)
}

// appendMembers writes the object n in section form (spec 7.2).
func (p *Printer) appendMembers(out []byte, l *record.Level, n *record.Node, indent int) []byte {
	bare := names.Bare(n.Shape)
	for field, c := range l.Cells[n.First:][:n.Count] {
		if c.Ref == record.Omitted {
			continue
		}
		at, name := n.First+uint32(field), n.Shape.Names[field]
		out = appendIndent(p.watched(out), indent)
		if !c.IsContainer() {
			out = appendAssignment(appendKey(out, name, bare), l.Span(at, at+1))
			continue
		}
		if p.err != nil {
			break
		}
		child := l.Child(c)
		switch form := plan.FormOf(l.Down, child); form {
		case plan.Inline:
			out = p.appendContainer(appendKey(out, name, bare), l.Down, child, form, indent, plan.InSection)
		case plan.Section:
			out = append(appendKey(append(out, "## "...), name, bare), '\n')
			out = p.appendMembers(out, l.Down, child, indent+nestedIndent)
		default:
			out = append(appendKey(append(out, "## "...), name, bare), ' ')
			out = p.appendContainer(out, l.Down, child, form, indent, plan.InSection)
		}
	}
	return out
}

// appendValue writes a cell after an item's number or an attachment's name.
func (p *Printer) appendValue(out []byte, l *record.Level, at uint32, indent int) []byte {
	c := l.Cells[at]
	if !c.IsContainer() {
		return appendAssignment(out, l.Span(at, at+1))
	}
	child := l.Child(c)
	return p.appendContainer(out, l.Down, child, plan.FormOf(l.Down, child), indent, plan.InItem)
}

// appendContainer writes n from its bracket or braces on, with its body at indent.
func (p *Printer) appendContainer(out []byte, l *record.Level, n *record.Node, form plan.Form, indent int, at plan.Position) []byte {
	switch form {
	case plan.Section:
		return p.appendMembers(append(out, "{}\n"...), l, n, indent)
	case plan.Inline:
		return endLine(rawmem.Append(append(appendCount(out, int(n.Count)), "]: "...), l.Span(n.First, n.First+n.Count)))
	case plan.Keyed, plan.Tabular:
		var t plan.Table
		mark := p.plans.Mark()
		p.plans.Table(&t, l, n, at)
		out = p.appendTable(out, &t, keysOf(l, n), indent, true)
		p.plans.Drop(mark)
		return out
	}
	out = appendCountLine(out, int(n.Count))
	for i := uint32(0); i < n.Count && p.err == nil; i++ {
		out = p.appendValue(appendID(appendIndent(p.watched(out), indent), int(i)), l, n.First+i, indent+nestedIndent)
	}
	return out
}
