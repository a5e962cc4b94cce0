package record

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// A container is planned just before it is printed, and its plan is dropped just after, so plans
// take memory only for the tables that are open. That memory is linear in the cells that the rows
// have, however few columns they share.

// Form is the way a container is written.
type Form uint8

// The forms of spec 7.2 to 7.7.
const (
	Section  Form = iota // an object, member by member
	Keyed                // an object of objects, as a table
	Empty                // an array without elements
	Inline               // an array of scalars, on one line
	Tabular              // an array of objects, as a table
	Expanded             // any other array, item by item
)

// Position is where a container stands, which decides what its table header may hold.
type Position uint8

// The positions of a container.
const (
	AtRoot   Position = iota
	InRoot            // after "##" and a name, at the start of a line
	Indented          // the same, further in
	InItem            // after "@N" or ".field", where a canonical table has no constant columns
)

// Planner holds the plans of the tables that are being printed. Tables nest, so its slices are stacks.
type Planner struct {
	config.Style
	maxColumns int

	columns []Column
	cells   []uint32
	apart   []uint64

	// These live only while one table is planned.
	nodes   []*Node
	scratch []uint32
	names   names.Index
}

// Reset sets the options of the plans for a record, and the width beyond which a table is an error.
func (p *Planner) Reset(root *Level, o config.Style, maxColumns int) {
	p.Style, p.maxColumns = o, maxColumns
	// A budget prints one record again and again, with other rows in view.
	for l := root; o.Layout.IsDense() && l != nil && len(l.Nodes)+len(l.Buf) > 0; l = l.Down {
		for i := range l.Nodes {
			l.Nodes[i].Saving = 0
		}
	}
}

// Mark is the height of a Planner's stacks.
type Mark struct{ columns, cells, apart int }

// Mark returns the argument of the Drop that ends all plans made from now on.
func (p *Planner) Mark() Mark { return Mark{len(p.columns), len(p.cells), len(p.apart)} }

// Drop ends the plans made since m.
func (p *Planner) Drop(m Mark) {
	p.columns, p.cells, p.apart = p.columns[:m.columns], p.cells[:m.cells], p.apart[:m.apart]
}

// Size is about the memory that p holds, in bytes.
func (p *Planner) Size() int {
	return 96*cap(p.columns) + 8*(cap(p.apart)+cap(p.nodes)) + 4*(cap(p.cells)+cap(p.scratch)) + p.names.Size()
}

// FormOf selects the form of n, whose cells are in l (spec 7.2a.1 and 7.3). In the compact layout,
// Table has the last word on a table.
func (p *Planner) FormOf(l *Level, n *Node) Form {
	switch {
	case n.Shape != nil:
		if (n.Nested >= 2 || n.Nested == 1 && p.Compact()) && n.Nested == n.Present() && !p.Example && tabular(l, n) {
			return Keyed
		}
		return Section
	case n.Count == 0:
		return Empty
	case n.Nested == 0:
		return Inline
	case n.Nested == n.Count && tabular(l, n):
		return Tabular
	}
	return Expanded
}

// tabular reports whether the containers in n are all objects, and one of them has a field that
// can be a column.
func tabular(l *Level, n *Node) bool {
	rows, found := l.Children(n), false
	if n.Traits&Uneven == 0 {
		rows = rows[:1]
	}
	for i := range rows {
		if rows[i].Shape == nil {
			return false
		}
		found = found || hasColumn(l.Down, &rows[i])
	}
	return found
}

func hasColumn(l *Level, row *Node) bool {
	if names.Spell(row.Shape).Flattenable {
		return row.Present() > 0
	}
	for i, name := range row.Shape.Names {
		if l.Cells[row.First+uint32(i)].Ref != Omitted && !names.HasSeparator(name) {
			return true
		}
	}
	return false
}
