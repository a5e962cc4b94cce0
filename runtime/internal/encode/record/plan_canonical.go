package record

import (
	"math"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// canonicalRoles settles the roles of the columns that hold containers.
func (p *Planner) canonicalRoles(columns []Column, rows *objects) {
	for i := range columns {
		if c := &columns[i]; rows.mayNest(c) {
			c.Role = p.canonicalRole(p.valuesOf(rows, c), c)
			p.nodes = p.nodes[:len(rows.nodes)]
		}
	}
}

// canonicalRole takes the first role that fits the values of a column. Sizes are never compared.
func (p *Planner) canonicalRole(v values, c *Column) Role {
	switch {
	case len(v.nodes) == 0:
		return InCell
	case v.scalars > 0, v.arrays > 0 && v.arrays < len(v.nodes):
		return Attached
	case p.mayFlatten(&v, c) && p.flattenAlike(v.objects, c):
		return Paths
	case inlinable(&v):
		return InlineSchema
	case v.arrays > 0 && v.leading != nil && p.shareAlike(v.objects, c):
		return SharedSchema
	}
	return Attached
}

// mayFlatten checks what every path column needs of the field at its top (spec 7.4.6).
func (p *Planner) mayFlatten(v *values, c *Column) bool {
	// An object whose leaves are all null would read back as null itself (spec 7.4.6.2).
	return !p.NoFlatten && v.traits&Pathless == 0 && c.flattenable() &&
		!slices.ContainsFunc(v.nodes, func(n *Node) bool { return allNull(v.level, n, math.MaxInt) })
}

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

// flattenAlike gives c a path column for each leaf, if its objects have one set of names, and under
// each name only scalars, or only objects of which the same is true.
func (p *Planner) flattenAlike(o objects, c *Column) bool {
	first := o.nodes[0]
	if slices.ContainsFunc(o.nodes, func(n *Node) bool { return n.Present() != first.Present() || n.Nested != first.Nested }) {
		return false
	}
	mark, height := p.Mark(), len(p.nodes)
	fields := p.survey(o)
	alike := len(fields) == int(first.Present())
	for i := 0; alike && i < len(fields); i++ {
		field := &fields[i]
		alike = field.flattenable()
		if alike && o.mayNest(field) {
			if v := p.valuesOf(&o, field); len(v.nodes) > 0 {
				field.Role = Paths
				alike = len(v.nodes) == len(o.nodes) && p.flattenAlike(v.objects, field)
			}
			p.nodes = p.nodes[:height]
		}
	}
	if !alike {
		p.Drop(mark)
		return false
	}
	c.Inner, c.Width = fields, p.joinRuns(fields)
	return true
}

// minInlineKeys is the size from which an object may have an inline schema (spec 7.4.5.1).
const minInlineKeys = 3

// inlinable reports whether the values are objects of scalars, under the names of the first row's
// object and in its order. Only the first row can declare a schema.
func inlinable(v *values) bool {
	return v.arrays == 0 && v.places == 0 && v.leading != nil && v.leading.Present() >= minInlineKeys &&
		!slices.ContainsFunc(v.nodes, func(n *Node) bool { return !sameNames(v.level, v.leading, n) })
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

// shareAlike gives c one plan for all its arrays, if they are tables of scalars with the same
// columns, so that the first row's declaration can serve the rest (spec 7.4.5.3).
func (p *Planner) shareAlike(arrays objects, c *Column) bool {
	if evenArrays(arrays) {
		return true
	}
	rows, ok := p.rowsOfArrays(arrays)
	if !ok {
		return false
	}
	mark := p.Mark()
	all := p.survey(rows)
	// A field that is set apart would not be in the declaration, and its rows would need numbers.
	alike, after := declarable(all), p.Mark()
	for i := 0; alike && i < len(arrays.nodes); i++ {
		count := arrays.nodes[i].Count
		own := p.survey(objects{level: rows.level, nodes: rows.nodes[:count]})
		alike = slices.EqualFunc(all, own, func(a, b Column) bool { return a.Name() == b.Name() })
		rows.nodes = rows.nodes[count:]
		p.Drop(after)
	}
	if !alike {
		p.Drop(mark)
		return false
	}
	c.Inner = all
	p.joinRuns(all)
	return true
}

// evenArrays reports whether the rows of all arrays can be written as they were recorded, under one header.
func evenArrays(arrays objects) bool {
	first := arrays.level.EvenRows(arrays.nodes[0])
	return first != nil && names.Spell(first[0].Shape).Flattenable && !slices.ContainsFunc(arrays.nodes, func(n *Node) bool {
		rows := arrays.level.EvenRows(n)
		return rows == nil || rows[0].Shape != first[0].Shape
	})
}

// rowsOfArrays lists the rows of all arrays on the planner's stack, if each is a table of scalars.
// The compact layout also takes rows whose objects may turn out to be flattened, and the dense one any.
func (p *Planner) rowsOfArrays(arrays objects) (rows objects, ok bool) {
	start := len(p.nodes)
	for _, n := range arrays.nodes {
		if p.FormOf(arrays.level, n) != Tabular {
			return rows, false
		}
		own := p.objectsOf(arrays.level.Down, arrays.level.Children(n))
		if own.places != 0 && !p.Layout.IsDense() && (!p.Compact() || slices.ContainsFunc(own.nodes, isPathless)) {
			return rows, false
		}
		rows.places, rows.omitted = rows.places|own.places, rows.omitted|own.omitted
	}
	rows.level, rows.nodes = arrays.level.Down, p.nodes[start:]
	return rows, true
}

func isPathless(n *Node) bool { return n.Traits&Pathless != 0 }
