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
	leading *Node // the container of the first row, if it has one
}

// mayNest reports false for most columns that hold no container, without a look at their cells.
func (o *objects) mayNest(c *column) bool {
	return o.places&Place(c.field) != 0 || c.cells != nil && o.places != 0
}

// present returns how many of the objects have a value in a column.
func (o *objects) present(c *column) (count int) {
	switch {
	case c.cells != nil:
		return len(c.cells)
	case o.omitted == 0:
		return len(o.nodes)
	}
	cells := o.level.Cells[c.field:]
	for _, n := range o.nodes {
		if cells[n.First].Ref != Omitted {
			count++
		}
	}
	return count
}

// valuesOf lists the containers of a column on the planner's stack.
func (p *planner) valuesOf(o *objects, c *column) (v values) {
	l, start, count := o.level, len(p.nodes), len(c.cells)
	if c.cells == nil {
		count = len(o.nodes)
	}
	for i := range count {
		var at uint32
		if c.cells == nil {
			at = o.nodes[i].First + c.field
		} else {
			at = c.cells[i]
		}
		switch cell := l.Cells[at]; {
		case cell.IsContainer():
			n := l.Child(cell)
			p.nodes = append(p.nodes, n)
			v.note(n)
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
	if first := l.Cells[c.first]; first.IsContainer() && c.first < o.nodes[0].First+o.nodes[0].Count {
		v.leading = l.Child(first)
	}
	return v
}

// constant reports whether two or more rows all have the same value in a column.
func (o *objects) constant(c *column) bool {
	for _, row := range o.nodes {
		if at := c.find(row); at == Nowhere || at != c.first && !equal(o.level, c.first, at) {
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

func isEmpty(n *Node) bool { return n.Present() == 0 }

// allNull reports whether the paths into n, of at most so many steps, all end in null.
func allNull(l *Level, n *Node, steps int) bool {
	if n.Shape == nil || isEmpty(n) || steps == 0 {
		return false
	}
	for i := n.First; i < n.First+n.Count; i++ {
		c := l.Cells[i]
		if c.Ref == Scalar && !l.IsNull(i) || c.IsContainer() && !allNull(l.Down, l.Child(c), steps-1) {
			return false
		}
	}
	return true
}

// sameNames reports whether two objects have the same members in the same order.
func sameNames(l *Level, a, b *Node) bool {
	if a.Present() != b.Present() {
		return false
	}
	if a.Shape == b.Shape && a.Omitted == 0 {
		return true
	}
	var j uint32
	for i, name := range a.Shape.Names {
		if l.Cells[a.First+uint32(i)].Ref == Omitted {
			continue
		}
		for l.Cells[b.First+j].Ref == Omitted {
			j++
		}
		if b.Shape.Names[j] != name {
			return false
		}
		j++
	}
	return true
}
