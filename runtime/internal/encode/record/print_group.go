package record

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Grouped is Payload, with the rows of the lists that g leads to clustered by the value of one field (spec 7.4.8).
func (p *Printer) Grouped(dst []byte, head string, root *Level, g *Grouping, c *config.Config) ([]byte, *fault.Error) {
	top := root.Cells[Root]
	if !g.Applies(root, top) {
		return p.Payload(dst, head, root, c)
	}
	return p.bounded(dst, root, c, func(out []byte) []byte {
		out = append(out, head...)
		if n := root.Child(top); n.Shape != nil {
			return p.appendWrapper(out, root.Down, n, g, 0)
		}
		return p.appendGroups(append(out, "## "...), root.Down, root.Child(top), g, 0)
	})
}

// appendWrapper writes an object in section form, with the members that are or hold grouped tables last.
// The official SDKs would take a line key=value after such a table for one more group.
func (p *Printer) appendWrapper(out []byte, l *Level, n *Node, g *Grouping, indent int) []byte {
	spelling := names.Spell(n.Shape)
	var last []uint32
	for field, name := range n.Shape.Names {
		at := n.First + uint32(field)
		switch c, key := l.Cells[at], spelling.Key(uint32(field)); {
		case g.Members[name].Applies(l, c):
			last = append(last, uint32(field))
		case c.IsContainer():
			out = p.appendSection(appendIndent(p.watched(out), indent), key, l.Down, l.Child(c), indent)
		case c.Ref != Omitted:
			out = p.appendAssignment(append(appendIndent(p.watched(out), indent), keyIn(key, p.in)...), l, at)
		}
	}
	for _, field := range last {
		if p.err != nil {
			break
		}
		name, member := n.Shape.Names[field], l.Child(l.Cells[n.First+field])
		out = append(append(appendIndent(p.watched(out), indent), "## "...), keyIn(spelling.Key(field), p.in)...)
		if member.Shape != nil {
			out = p.appendWrapper(append(out, '\n'), l.Down, member, g.Members[name], indent+nestedIndent)
		} else {
			out = p.appendGroups(append(out, ' '), l.Down, member, g.Members[name], indent)
		}
		if p.err != nil {
			p.err = fault.InField(p.err, name)
		}
	}
	return out
}

// appendGroups writes a grouped table from its count on.
func (p *Printer) appendGroups(out []byte, l *Level, n *Node, g *Grouping, indent int) []byte {
	var t Table
	defer p.plans.Drop(p.plans.Mark())
	groups, err := p.plans.Grouped(&t, l, n, g)
	if err != nil {
		p.err = err
	}
	if !p.fitsTable(out, &t) {
		return out
	}
	out = p.appendHeader(out, len(t.Rows), &t, false)
	by := uint32(slices.Index(t.Rows[0].Shape.Names, g.By))
	for _, members := range groups {
		out = append(scalar.AppendKey(appendIndent(p.watched(out), indent), g.By, p.in), '=')
		out = appendCountLine(append(p.appendCell(out, t.Level, t.Rows[members[0]].First+by, p.in), ' '), len(members))
		for _, i := range members {
			out = endLine(p.appendCells(appendIndent(p.watched(out), indent), t.Level, &t.Rows[i], t.Columns, false))
		}
	}
	return out
}
