package plan

import "github.com/gcfgen/gcfgen/runtime/internal/generic/record"

// values sums up what one column holds.
type values struct {
	objects     // its containers, be they objects or arrays
	arrays  int // how many of those are arrays
	scalars int // without the nulls
	nulls   int
	traits  record.Traits // the union of the containers' traits
	leading *record.Node  // the container of the first row, if it has one
}

// mayNest reports false for most columns that hold no container, without a look at their cells.
func (o *objects) mayNest(c *Column) bool {
	return o.places&record.Place(c.Field) != 0 || c.cells != nil && o.places != 0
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
		if o.level.Cells[n.First+c.Field].Ref != record.Omitted {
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
		case cell.Ref == record.Omitted:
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

// constant reports whether two or more rows all have the same token in a column of scalars.
func (o *objects) constant(c *Column) bool {
	token := o.level.Token(c.First)
	for _, row := range o.nodes {
		if at := c.Find(row); at == record.Nowhere || o.level.Token(at) != token {
			c.next = 0
			return false
		}
	}
	c.next = 0
	return len(o.nodes) > 1
}
