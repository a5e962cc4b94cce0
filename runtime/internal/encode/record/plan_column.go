package record

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// role is how the values of a column are written.
type role uint8

// The roles of a column. Those from inlineSchema on put attachments below a row.
const (
	inCell       role = iota // a scalar in each row, or in the dense profile an inline value
	constant                 // once, in the header
	grouping                 // once for each group, in a subheader
	paths                    // a path column for each leaf
	inlineSchema             // "^", and a line of cells whose names the first row declares
	sharedSchema             // "^", and a table whose columns the first row declares
	attached                 // cell by cell: as under inCell, or "^" and an attachment
)

// column is a field that some row of a table has, or some object of a flattened column.
type column struct {
	shape *names.Spelling // of one that has the field
	field uint32          // its number in that shape
	first uint32          // the cell of its first value
	// cells are the column's values, if its rows differ in shape. Otherwise field finds them.
	cells []uint32
	next  uint32 // the first of cells that find has not passed

	// inner are the fields of the objects under paths, and the columns of a shared schema.
	inner      []column
	innerWidth uint32 // how many cells those have

	// A row is written in steps, each of width cells for step columns. If run is set, those cells
	// lie side by side in the record, from field on.
	width, step uint32
	run         bool

	role     role
	identity bool // the header marks it as the key of the rows
	declared bool // a row has declared the shared schema
}

func (c *column) name() string { return c.shape.Names[c.field] }

// label returns the name as a key.
func (c *column) label() []byte { return c.shape.Key(c.field) }

func (c *column) namePrice() int { return namePrice(c.label()) }

func (c *column) flattenable() bool { return c.shape.Flattenable || names.Flattenable(c.name()) }

// find returns the cell of c in a row, or Nowhere. Rows are asked for in their order.
func (c *column) find(row *Node) uint32 {
	if c.cells == nil {
		return row.First + c.field
	}
	for _, at := range c.cells[c.next:] {
		if at >= row.First+row.Count {
			break
		}
		if at >= row.First {
			return at
		}
		c.next++
	}
	return Nowhere
}

// objects is a list of objects whose fields become columns: the rows of a table, or the values of a
// flattened column.
type objects struct {
	level    *Level // where their cells are
	nodes    []*Node
	places   uint32 // the union of their Places
	omitted  uint32 // not 0 if some of them omit a member
	pathless bool   // some of them are
}

// note sums up one more of the objects.
func (o *objects) note(n *Node) {
	o.places, o.omitted, o.pathless = o.places|n.Places, o.omitted|n.Omitted, o.pathless || n.Pathless
}

// list adds rows to o, whose nodes are the top of the planner's stack.
func (p *planner) list(o *objects, rows []Node) {
	start := len(p.nodes) - len(o.nodes)
	for i := range rows {
		p.nodes = append(p.nodes, &rows[i])
		o.note(&rows[i])
	}
	o.nodes = p.nodes[start:]
}

// survey pushes a column for each field that some object has, in the order in which they are first
// seen (spec 7.4.3).
func (p *planner) survey(o *objects) []column {
	start, first := len(p.columns), o.nodes[0].Shape
	shape, unseen := names.Spell(first), p.scratch[:0]
	// A field that is set apart needs the list of its cells too.
	if !shape.Flattenable || slices.ContainsFunc(o.nodes, func(n *Node) bool { return n.Shape != first }) {
		p.surveyRagged(o)
		return p.columns[start:]
	}
	for field, c := range o.level.Cells[o.nodes[0].First:][:len(first.Names)] {
		if c.Ref == Omitted {
			unseen = append(unseen, uint32(field))
		} else {
			p.push(shape, uint32(field), o.nodes[0].First)
		}
	}
	p.scratch = unseen
	for i := 1; i < len(o.nodes) && len(unseen) > 0; i++ {
		at, cells, left := o.nodes[i].First, o.level.Cells[o.nodes[i].First:], unseen[:0]
		for _, field := range unseen {
			if cells[field].Ref == Omitted {
				left = append(left, field)
			} else {
				p.push(shape, field, at)
			}
		}
		unseen = left
	}
	return p.columns[start:]
}

// push adds a column for a field of the object whose cells start at first.
func (p *planner) push(shape *names.Spelling, field, first uint32) {
	c := memory.Push(&p.columns)
	c.shape, c.field, c.first, c.width, c.step = shape, field, first+field, 1, 1
}

// surveyRagged is survey for objects of different shapes. It lists the cells of each column, so that
// an object costs nothing for the fields that it lacks.
func (p *planner) surveyRagged(o *objects) {
	start, found := len(p.columns), p.scratch[:0] // pairs of a cell and its column
	for _, n := range o.nodes {
		number := -1
		for field, name := range n.Shape.Names {
			at := n.First + uint32(field)
			if o.level.Cells[at].Ref == Omitted {
				continue
			}
			// Most objects go on as an earlier one did, which spares a search.
			number++
			if known := p.names.Names(); number >= len(known) || known[number] != name {
				var added bool
				number, added = p.names.Add(name)
				if added {
					p.push(names.Spell(n.Shape), uint32(field), n.First)
				}
			}
			p.columns[start+number].next++
			found = append(found, at, uint32(number))
		}
	}
	p.names.Reset()
	p.scratch = found

	columns := p.columns[start:]
	p.cells = slices.Grow(p.cells, len(found)/2)
	for i := range columns {
		c, end := &columns[i], len(p.cells)
		p.cells = p.cells[:end+int(c.next)]
		c.cells, c.next = p.cells[end:end], 0
	}
	for i := 0; i < len(found); i += 2 {
		c := &columns[found[i+1]]
		c.cells = append(c.cells, found[i])
	}
}

// joinRuns sets the steps in which a row is written, once the roles are settled, and returns the
// number of its cells.
func (p *planner) joinRuns(columns []column) (width uint32) {
	var last *column
	for i := range columns {
		c := &columns[i]
		// The dense profile spells some tokens in its own way.
		c.run = !p.dense && c.cells == nil && c.role != paths && c.role != inlineSchema
		if c.role == constant || c.role == grouping {
			c.width, c.run = 0, true
		}
		width += c.width
		if last != nil && (c.width == 0 || c.run && last.run && last.field+last.width == c.field && last.width > 0) {
			last.width += c.width
			last.step++
		} else {
			last = c
		}
	}
	return width
}
