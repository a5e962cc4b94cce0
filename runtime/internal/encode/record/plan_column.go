package record

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// Role is how the values of a column are written.
type Role uint8

// The roles of a column. Those from InlineSchema on put attachments below a row.
const (
	InCell       Role = iota // a scalar in each row, or in the dense profile an inline value
	Constant                 // once, in the header
	Group                    // once for each group, in a subheader
	Paths                    // a path column for each leaf
	InlineSchema             // "^", and a line of cells whose names the first row declares
	SharedSchema             // "^", and a table whose columns the first row declares
	Attached                 // cell by cell: as under InCell, or "^" and an attachment
)

// Column is a field that some row of a table has, or some object of a flattened column.
type Column struct {
	shape *names.Spelling // of one that has the field, at Field
	// Inner are the fields of the objects under Paths, and the columns of a SharedSchema, which are
	// nil if its rows are written as they were recorded.
	Inner []Column
	// cells are the column's values, if its rows differ in shape. Otherwise Field finds them.
	cells []uint32
	next  uint32 // the first of cells that Find has not passed

	Field uint32
	First uint32 // the cell of its first value
	// A row is written in steps, each of Width cells for Step columns. If Run is set, those cells
	// lie side by side in the record, from Field on.
	Width, Step uint32
	Run         bool

	Role Role
	Key  bool // the header marks it as the identity of the rows
	// Declared is for the printer to note that a row has declared the SharedSchema.
	Declared bool
}

// Name returns the name of the field.
func (c *Column) Name() string { return c.shape.Names[c.Field] }

// Label returns that name as a key.
func (c *Column) Label() []byte { return c.shape.Key(c.Field) }

func (c *Column) flattenable() bool { return c.shape.Flattenable || names.Flattenable(c.Name()) }

// Find returns the cell of c in a row, or Nowhere. Rows are asked for in their order.
func (c *Column) Find(row *Node) uint32 {
	if c.cells == nil {
		return row.First + c.Field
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
	level   *Level // where their cells are
	nodes   []*Node
	places  uint32 // the union of their Places
	omitted uint32 // not 0 if some of them omit a member
}

// objectsOf lists rows on the planner's stack.
func (p *Planner) objectsOf(l *Level, rows []Node) objects {
	start, o := len(p.nodes), objects{level: l}
	p.nodes = slices.Grow(p.nodes, len(rows))[:start+len(rows)]
	o.nodes = p.nodes[start:]
	for i := range rows {
		o.nodes[i] = &rows[i]
		o.places |= rows[i].Places
		o.omitted |= rows[i].Omitted
	}
	return o
}

// survey pushes a column for each field that some object has, in the order in which they are first
// seen (spec 7.4.3).
func (p *Planner) survey(o objects) []Column {
	start, first := len(p.columns), o.nodes[0].Shape
	if slices.ContainsFunc(o.nodes, func(n *Node) bool { return n.Shape != first }) {
		p.surveyRagged(o)
		return p.columns[start:]
	}
	shape, unseen := names.Spell(first), p.scratch[:0]
	for field, c := range o.level.Cells[o.nodes[0].First:][:len(first.Names)] {
		if c.Ref == Omitted {
			unseen = append(unseen, uint32(field))
		} else {
			p.push(shape, uint32(field), o.nodes[0].First)
		}
	}
	p.scratch = unseen
	for _, n := range o.nodes[1:] {
		if len(unseen) == 0 {
			break
		}
		// Most rows bring no new field. That shows in one pass without a branch, since every other
		// kind of cell differs from an omitted one in some bit.
		cells, news := o.level.Cells[n.First:], uint32(0)
		for _, field := range unseen {
			news |= cells[field].Ref ^ Omitted
		}
		if news == 0 {
			continue
		}
		left := unseen[:0]
		for _, field := range unseen {
			if cells[field].Ref == Omitted {
				left = append(left, field)
			} else {
				p.push(shape, field, n.First)
			}
		}
		unseen = left
	}
	return p.columns[start:]
}

// push adds a column for a field of the object whose cells start at first.
func (p *Planner) push(shape *names.Spelling, field, first uint32) {
	c := memory.Push(&p.columns)
	c.shape, c.Field, c.First, c.Width, c.Step = shape, field, first+field, 1, 1
}

// surveyRagged is survey for objects of different shapes. It lists the cells of each column, so that
// an object costs nothing for the fields that it lacks.
func (p *Planner) surveyRagged(o objects) {
	start, found := len(p.columns), p.scratch[:0] // pairs of a cell and its column
	for _, n := range o.nodes {
		column := -1
		for field, name := range n.Shape.Names {
			at := n.First + uint32(field)
			if o.level.Cells[at].Ref == Omitted {
				continue
			}
			// Most objects go on as an earlier one did, which spares a search.
			column++
			if known := p.names.Names(); column >= len(known) || known[column] != name {
				var added bool
				column, added = p.names.Add(name)
				if added {
					p.push(names.Spell(n.Shape), uint32(field), n.First)
				}
			}
			p.columns[start+column].next++
			found = append(found, at, uint32(column))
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
func (p *Planner) joinRuns(columns []Column) (width uint32) {
	var step *Column
	for i := range columns {
		c := &columns[i]
		// The dense profile spells some tokens in its own way.
		c.Run = !p.Layout.IsDense() && c.cells == nil && c.Role != Paths && c.Role != InlineSchema
		if c.Role == Constant || c.Role == Group {
			c.Width, c.Run = 0, true
		}
		width += c.Width
		if step != nil && (c.Width == 0 || c.Run && step.Run && step.Field+step.Width == c.Field && step.Width > 0) {
			step.Width += c.Width
			step.Step++
		} else {
			step = c
		}
	}
	return width
}
