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
	if !g.applies(root, root.Cells[Root]) {
		return p.Payload(dst, head, root, c)
	}
	return p.bounded(dst, root, c, func(out []byte) []byte {
		return p.appendGrouped(append(out, head...), nil, root.Down, root.Child(root.Cells[Root]), g, 0)
	})
}

// appendGrouped is appendValue for a container that g applies to. In an object, the members that are or hold
// grouped tables come last: the official SDKs would take a line key=value after such a table for one more group.
func (p *Printer) appendGrouped(out, key []byte, l *Level, n *Node, g *Grouping, indent int) []byte {
	if n.Shape == nil {
		return p.appendGroups(appendHeading(out, key, inRoot), l, n, g, indent)
	}
	if key != nil {
		out, indent = endLine(appendHeading(out, key, inRoot)), indent+nestedIndent
	}
	spelling := names.Spell(n.Shape)
	var last []uint32
	for field := range n.Count {
		if c := l.Cells[n.First+field]; g.members[spelling.Names[field]].applies(l, c) {
			last = append(last, field)
		} else if c.Ref != Omitted {
			out = p.appendMember(out, spelling.Key(field), l, n.First+field, indent)
		}
	}
	for i := 0; i < len(last) && p.err == nil; i++ {
		name, member := spelling.Names[last[i]], l.Child(l.Cells[n.First+last[i]])
		out = p.appendGrouped(p.startLine(out, indent), keyIn(spelling.Key(last[i]), p.in), l.Down, member, g.members[name], indent)
		if p.err != nil {
			p.err = fault.InField(p.err, name)
		}
	}
	return out
}

// appendGroups writes a grouped table from its count on.
func (p *Printer) appendGroups(out []byte, l *Level, n *Node, g *Grouping, indent int) []byte {
	var t table
	defer p.drop(p.mark())
	groups, err := p.planGroups(&t, l, n, g)
	if err != nil {
		p.err = err
	}
	if !p.fitsTable(out, &t) {
		return out
	}
	out = p.appendHeader(out, len(t.rows), &t, false)
	out = append(scalar.AppendKey(append(out[:len(out)-len("\n")], " group="...), g.by, p.in), '\n')
	by := uint32(slices.Index(t.rows[0].Shape.Names, g.by))
	for _, members := range groups {
		out = append(scalar.AppendKey(p.startLine(out, indent), g.by, p.in), '=')
		out = appendCountLine(append(p.appendCell(out, t.level, t.rows[members[0]].First+by, p.in), ' '), len(members))
		for _, i := range members {
			out = endLine(p.appendCells(p.startLine(out, indent), t.level, &t.rows[i], t.columns, false))
		}
	}
	return out
}
