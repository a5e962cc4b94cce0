package record

import (
	"slices"
)

// values sums up what one column holds.
type values struct {
	objects     // its containers, be they objects or arrays
	arrays  int // how many of those are arrays
	scalars int // without the nulls
	nulls   int
	traits  Traits // the union of the containers' traits
	leading *Node  // the container of the first row, if it has one
}

// mayNest reports false for most columns that hold no container, without a look at their cells.
func (o *objects) mayNest(c *Column) bool {
	return o.places&Place(c.Field) != 0 || c.cells != nil && o.places != 0
}

// present returns how many of the objects have a value in a column.
func (o *objects) present(c *Column) (count int) {
	switch {
	case c.cells != nil:
		return len(c.cells)
	case o.omitted == 0:
		return len(o.nodes)
	}
	for _, n := range o.nodes {
		if o.level.Cells[n.First+c.Field].Ref != Omitted {
			count++
		}
	}
	return count
}

// valuesOf lists the containers of a column on the planner's stack.
func (p *Planner) valuesOf(o *objects, c *Column) (v values) {
	l, start, count := o.level, len(p.nodes), len(c.cells)
	if c.cells == nil {
		count = len(o.nodes)
	}
	for i := range count {
		var at uint32
		if c.cells == nil {
			at = o.nodes[i].First + c.Field
		} else {
			at = c.cells[i]
		}
		switch cell := l.Cells[at]; {
		case cell.IsContainer():
			n := l.Child(cell)
			p.nodes = append(p.nodes, n)
			v.places |= n.Places
			v.omitted |= n.Omitted
			v.traits |= n.Traits
			if n.Shape == nil {
				v.arrays++
			}
		case cell.Ref == Omitted:
		case l.IsNull(at):
			v.nulls++
		default:
			v.scalars++
		}
	}
	v.level, v.nodes = l.Down, p.nodes[start:]
	if first := l.Cells[c.First]; first.IsContainer() && c.First < o.nodes[0].First+o.nodes[0].Count {
		v.leading = l.Child(first)
	}
	return v
}

// constant reports whether two or more rows all have the same value in a column.
func (o *objects) constant(c *Column) bool {
	for _, row := range o.nodes {
		if at := c.Find(row); at == Nowhere || at != c.First && !equal(o.level, c.First, at) {
			c.next = 0
			return false
		}
	}
	c.next = 0
	return len(o.nodes) > 1
}

// equal reports whether two cells hold the same value, with any members in the same order.
func equal(l *Level, a, b uint32) bool {
	if same := l.Token(a) == l.Token(b); !same || !l.Cells[a].IsContainer() {
		return same
	}
	m, n := l.Child(l.Cells[a]), l.Child(l.Cells[b])
	if m.Count != n.Count || m.Shape != n.Shape && (m.Shape == nil || n.Shape == nil || !slices.Equal(m.Shape.Names, n.Shape.Names)) {
		return false
	}
	for i := range m.Count {
		if !equal(l.Down, m.First+i, n.First+i) {
			return false
		}
	}
	return true
}
