package record

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// The compact layout takes the cheapest form for each container, and the cheapest role for each
// column. A value costs the same in any layout, so only names and punctuation are priced, and the
// body of an attachment cancels against that of the section that it would otherwise be.
//
// Prices are in eighths of a token. They follow from how tokenizers of the GPT family split text: a
// number, a run of punctuation and an indent of any depth are each one token, and a mark before a
// word often joins it.
const (
	token = 8

	cellPrice   = token         // "|"
	absentPrice = token         // "~", on top of its cell
	declPrice   = token / 2     // "," before a name in a header
	stepPrice   = token * 3 / 4 // ">" in a path
	pathPrice   = token         // the quotes and the comma between two paths

	linePrice    = token * 5 / 2 // the indent, "=" and line feed of a member
	sectionPrice = 3 * token     // the indent, "##" and line feed of a section
	attachPrice  = token * 3 / 2 // "^" in the row, then "." and " {}" below it
	numberPrice  = 5 * token / 2 // "@7 " before a row with attachments
	itemPrice    = 3 * token     // "@7 {}" before an item
	keyedPrice   = 4 * token     // " [2:]{key"
)

// MaxSteps bounds the steps of a path column. Each level of a value may try to flatten all below it,
// so this is what keeps planning linear.
const MaxSteps = 12

// Compact reports whether the layout is free to choose the cheapest form.
func (p *Planner) Compact() bool { return p.Layout != config.Canonical }

// namePrice takes a bare name for words, and any other for shorter pieces in quotes.
func namePrice(key []byte) int {
	if key[0] != '"' {
		return token*5/8 + len(key)
	}
	return token*5/8 + 3*len(key)/2
}

func (c *Column) namePrice() int { return namePrice(c.Label()) }

// keyedSaving is what some objects save on sections by being keyed tables, going by their first two rows.
func keyedSaving(o objects) (saving int) {
	for i := 0; i < len(o.nodes) && o.places != 0; i++ {
		n := o.nodes[i]
		if n.Nested < 2 || n.Nested != n.Present() {
			continue
		}
		l, rows := o.level.Down, o.level.Children(n)
		if rows[0].Shape == nil || rows[1].Shape == nil || rows[0].Nested > 0 || !sameNames(l, &rows[0], &rows[1]) {
			continue
		}
		own := -keyedPrice
		for field := range rows[0].Count {
			if l.Cells[rows[0].First+field].Ref != Omitted {
				own += (len(rows)-1)*namePrice(names.Spell(rows[0].Shape).Key(field)) + len(rows)*(linePrice-cellPrice)
			}
		}
		saving += max(own, 0)
	}
	return saving
}

// cellsPrice is that of the cells of one column in some rows, of which present have a value.
func cellsPrice(rows, present int) int { return rows*cellPrice + (rows-present)*absentPrice }

// cheapestRoles gives each column its cheapest role, and reports whether the table then costs no
// more than sections or items would.
func (p *Planner) cheapestRoles(columns []Column, rows objects, keyed bool, at Position) bool {
	n, height, indent := len(rows.nodes), len(p.nodes), 0
	if at == Indented || at == InItem {
		indent = token
	}
	table, without := n*indent, n*(indent+itemPrice)-keyedSaving(rows)
	if keyed {
		table += keyedPrice + n*cellPrice
		without += n * (sectionPrice - itemPrice - indent)
		if at == AtRoot {
			without -= n * token
		}
	}
	numbered := 0 // the most rows in which one column has an attachment
	for i := range columns {
		c := &columns[i]
		name, present := c.namePrice(), rows.present(c)
		table += name + declPrice + cellsPrice(n, present)
		without += present * (name + linePrice)
		if !rows.mayNest(c) {
			continue
		}
		if v := p.valuesOf(&rows, c); len(v.nodes) > 0 {
			without += (len(v.nodes) - v.arrays) * (sectionPrice - linePrice)
			table += p.cheapestRole(&v, c, n, indent, max(len(v.nodes)-numbered, 0)*numberPrice)
			if c.Role != Paths {
				numbered = max(numbered, len(v.nodes))
			}
		}
		p.nodes = p.nodes[:height]
	}
	return table <= without
}

// cheapestRole settles the role of a column that holds containers, and returns what that adds to the
// price of a column of scalars. numbers is the price of the row numbers that attachments would need.
func (p *Planner) cheapestRole(v *values, c *Column, rows, indent, numbers int) int {
	name, count := c.namePrice(), len(v.nodes)
	price := numbers + count*(indent+name+attachPrice)
	c.Role = Attached
	if v.arrays == count && v.leading != nil {
		saving := p.shareCheaply(v, c)
		if saving > 0 {
			c.Role = SharedSchema
		}
		return price - saving
	}
	if v.scalars > 0 || v.traits&Pathless != 0 {
		return price
	}
	mark := p.Mark()
	var f flattening
	if !f.try(p, v.objects, c, 0, MaxSteps) {
		p.Drop(mark)
		c.Inner, c.Width = nil, 1
		return price
	}
	// Each price is net of the sections that these objects are without a table.
	paths := f.header + cellsPrice(rows*int(c.Width), f.values) - f.sections - (name + declPrice + cellsPrice(rows, count+v.nulls))
	if inlinable(v) {
		width := int(c.Width)
		if inline := numbers + f.names + width*declPrice + count*(indent+token+width*cellPrice) - f.sections; inline < price {
			c.Role, price = InlineSchema, inline
		}
	}
	if paths <= price && p.mayFlatten(v, c) {
		c.Role = Paths
		return paths
	}
	p.Drop(mark)
	c.Inner, c.Width = nil, 1
	return price
}

// flattening sums up the leaves of a column of objects.
type flattening struct {
	names    int // the price of their own names
	header   int // that of their paths
	sections int // that of the objects' members as lines
	values   int // how many leaves the objects have
}

// try gives c a path column for each leaf that some object has, if under each name there are only
// scalars or only objects. prefix is the price of the path above c.
func (f *flattening) try(p *Planner, o objects, c *Column, prefix, steps int) bool {
	fields, height := p.survey(o), len(p.nodes)
	prefix += c.namePrice() + stepPrice
	f.sections -= keyedSaving(o)
	for i := range fields {
		field := &fields[i]
		if !field.flattenable() {
			return false
		}
		name, present := field.namePrice(), o.present(field)
		f.sections += present * (name + linePrice)
		if o.mayNest(field) {
			v := p.valuesOf(&o, field)
			if len(v.nodes) > 0 {
				field.Role = Paths
				if len(v.nodes) < present || steps == 1 || !f.try(p, v.objects, field, prefix, steps-1) {
					return false
				}
				p.nodes = p.nodes[:height]
				continue
			}
		}
		f.names, f.header, f.values = f.names+name, f.header+prefix+name+pathPrice, f.values+present
	}
	c.Inner, c.Width = fields, p.joinRuns(fields)
	return int(c.Width) <= p.maxColumns
}

// shareCheaply gives c one plan for those of its arrays that are not empty, if they are tables whose
// rows need no attachments and that saves anything. It returns the saving.
func (p *Planner) shareCheaply(v *values, c *Column) (saving int) {
	tables := v.objects
	tables.nodes = slices.DeleteFunc(v.nodes, isEmpty)
	if len(tables.nodes) < 2 || v.leading.Count == 0 {
		return 0
	}
	rows, ok := p.rowsOfArrays(tables)
	if !ok {
		return 0
	}
	mark, count := p.Mark(), len(tables.nodes)
	all := p.survey(rows)
	first := objects{level: rows.level, nodes: rows.nodes[:v.leading.Count]}
	for i := 0; ok && i < len(all); i++ {
		column := &all[i]
		header := column.namePrice() + declPrice
		if rows.mayNest(column) {
			if inner := p.valuesOf(&rows, column); len(inner.nodes) > 0 {
				var f flattening
				ok = inner.scalars == 0 && f.try(p, inner.objects, column, 0, MaxSteps) && p.mayFlatten(&inner, column)
				column.Role, header = Paths, f.header
			}
		}
		// On its own, a table declares only the columns that it has. These are taken to be spread evenly.
		declared := min(rows.present(column), count)
		saving += (declared-1)*header - (count-declared)*len(rows.nodes)/count*int(column.Width)*(cellPrice+absentPrice)
		// A shared schema has no constants. Those of the first table are taken for those of all.
		if !p.Spec35 && column.Role == InCell && first.constant(column) {
			saving -= (len(rows.nodes) - count) * (cellPrice + token + 2*len(rows.level.Token(column.First)))
		}
	}
	if !ok || saving <= 0 || !declarable(all) || int(p.joinRuns(all)) > p.maxColumns {
		p.Drop(mark)
		return 0
	}
	c.Inner = all
	return saving
}
