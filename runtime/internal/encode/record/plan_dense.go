package record

import "github.com/gcfgen/gcfgen/runtime/internal/text/scalar"

// The dense layout has one more alternative wherever a container stands: an inline value. All that is
// inside one is inline too, so a section or an attachment may be worth its lines only for a table
// further in. The other forms are therefore priced by what they save on the inline one, from the
// inside out, and a container that can save nothing is inline.

// saving returns the most that a container saves by not being inline, where it is indented.
func (p *planner) saving(l *Level, n *Node) int {
	if n.Nested == 0 {
		return 0
	}
	if n.saving == 0 {
		best := max(p.spreadSaving(l, n, indented), 0)
		if p.mayBeTable(l, n) {
			start := p.mark()
			best = max(best, p.tableSaving(new(table), l, n, indented))
			p.drop(start)
		}
		n.saving = 1 + uint32(min(best, 1<<30))
	}
	return int(n.saving - 1)
}

// spreadSaving is what a container saves with a line for each of its members or elements.
func (p *planner) spreadSaving(l *Level, n *Node, at position) (saving int) {
	switch {
	case n.Shape == nil:
		saving = -openingPrice - int(n.Count)*(itemPrice+token)
	case at != atRoot:
		saving = -int(n.Present()) * newLinePrice
	default:
		saving = -int(n.Present()) * token * 3 / 4
	}
	for i, children := 0, l.Children(n); i < len(children); i++ {
		saving += p.saving(l.Down, &children[i])
	}
	return saving
}

// inlines reports whether a container of the dense profile that is no table is written as an inline value.
func (p *planner) inlines(l *Level, n *Node, at position) bool {
	// The root has a line for each member, which is easier to read, unless that costs more than this.
	const rootLinesWorth = 12 * token
	saving := p.spreadSaving(l, n, at)
	if at != atRoot || n.Shape == nil {
		return saving <= 0
	}
	for _, name := range n.Shape.Names {
		if scalar.KeyLen(name, scalar.Dense) < len(name) {
			saving -= rootLinesWorth / 3 // only inline is such a key as cheap as in JSON
		}
	}
	return saving+rootLinesWorth <= 0 && !p.RootLines
}

// attaches reports whether a cell of the column c has its value below the row.
func (p *planner) attaches(l *Level, c *column, at uint32) bool {
	return c.role >= inlineSchema && l.Cells[at].IsContainer() && (!p.dense || p.leavesCell(c, l.Down, l.Child(l.Cells[at])))
}

// leavesCell reports whether the container n is better below its row than as an inline value in it.
func (p *planner) leavesCell(c *column, l *Level, n *Node) bool {
	if c.role == sharedSchema {
		return n.Count > 0
	}
	return p.saving(l, n) > c.denseAttachPrice()
}

func (c *column) denseAttachPrice() int { return c.namePrice() + numberPrice/2 }
