package printer

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/plan"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Grouped returns the payload of an array of flat rows, which it clusters by the value of one field
// (spec 7.4.8). key and by are the positions of two different fields in the rows' shape.
func (p *Printer) Grouped(root *record.Level, key, by uint32, c *config.Config) ([]byte, *fault.Error) {
	if !root.Cells[record.Root].IsContainer() || root.Down.Nodes[0].Count == 0 {
		return p.Payload(nil, header.GenericLine, root, c)
	}
	for i := range root.Down.Nodes[0].Count {
		if _, err := root.Down.FlatRow(1 + i); err != nil {
			return nil, fault.InElement(err, int(i))
		}
	}
	var t plan.Table
	defer p.plans.Drop(p.plans.Mark())
	l := root.Down.Down
	groups, err := p.plans.Grouped(&t, l, l.Nodes, key, by)
	if err != nil {
		return nil, err
	}
	return p.bounded(nil, root, c, func(out []byte) []byte {
		out = p.appendHeader(appendName(append(out, header.GenericLine...), ""), len(t.Rows), &t, false)
		for _, members := range groups {
			first := &t.Rows[members[0]]
			out = append(append(scalar.AppendKey(p.watched(out), first.Shape.Names[by]), '='), l.Token(first.First+by)...)
			out = appendCountLine(append(out, ' '), len(members))
			for _, i := range members {
				out = endLine(appendCells(out, l, &t.Rows[i], t.Columns, false))
			}
		}
		return out
	})
}
