package record

import (
	"slices"
	"sort"

	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// table is the plan for writing objects as rows.
type table struct {
	level   *Level // where the rows' cells are
	rows    []Node
	columns []column
	width   uint32 // the cells of a row
	// attaching lists the columns that put attachments below their rows.
	attaching []uint32
	// apart has the values of the fields that cannot be columns, because their names would read as paths
	// (spec 7.4.6.1, rule 4). They have no cell, and are attached after all others, in this order.
	apart []apartValue
}

type apartValue struct {
	column *column
	row    int
	cell   uint32
}

// mayBeTable reports whether n, whose cells are in l, is worth planning as a table: an array of objects
// (spec 7.3), or as a keyed table an object of objects (spec 7.2a.1).
func (p *planner) mayBeTable(l *Level, n *Node) bool {
	switch {
	case n.Nested == 0 || n.Nested != n.Present():
		return false
	case n.Shape == nil:
		return (n.Count > 1 || !p.dense || p.Example) && hasRows(l, n)
	case p.Example || p.canonical && n.Nested == 1:
		return false
	}
	return hasRows(l, n) && (p.canonical || n.Nested == 1 && !p.dense || shareName(l.Children(n)))
}

// hasRows reports whether the containers in n are all objects, and one of them has a field that can be a column.
func hasRows(l *Level, n *Node) (found bool) {
	rows := l.Children(n)
	for i := range rows {
		row := &rows[i]
		if row.Shape == nil {
			return false
		}
		for field := uint32(0); !found && field < row.Count; field++ {
			found = l.Down.Cells[row.First+field].Ref != Omitted && declarable(names.Spell(row.Shape), field)
		}
	}
	return found
}

// shareName reports whether some object has the first name of the one before it. In most objects of objects, none has.
func shareName(rows []Node) bool {
	for i := 1; i < len(rows); i++ {
		if before := rows[i-1].Shape.Names; len(before) > 0 && slices.Contains(rows[i].Shape.Names, before[0]) {
			return true
		}
	}
	return false
}

// planTable makes t, which is empty, the plan for the members of n, for which mayBeTable holds. It reports false
// if they are cheaper in another form, or if the table is too wide and the layout is free to avoid it.
func (p *planner) planTable(t *table, l *Level, n *Node, at position) bool {
	saving, keys := p.tableSaving(t, l, n, at), 0
	if n.Shape != nil {
		keys = 1
	}
	if !p.canonical && saving < 0 || p.dense && saving < p.spreadSaving(l, n, at) || !p.admits(t.columns, keys) {
		return false
	}
	start := len(p.cells)
	for i := range t.columns {
		if t.columns[i].role >= inlineSchema {
			p.cells = append(p.cells, uint32(i))
		}
	}
	t.width, t.attaching = p.joinRuns(t.columns), p.cells[start:]
	return true
}

// tableSaving gives t its rows and columns, each of those in its best role, and returns what the table saves.
func (p *planner) tableSaving(t *table, l *Level, n *Node, at position) int {
	t.level, t.rows = l.Down, l.Children(n)
	rows, keyed := objects{level: t.level}, n.Shape != nil
	p.list(&rows, t.rows)
	t.columns = p.survey(&rows)
	// A row needs one cell to be a line at all (spec 7.4.7), and only a dense keyed table may have constants.
	s := site{rows: len(t.rows), needsCell: !keyed, attachments: !p.dense || !p.Example}
	s.constants = !p.Spec35 && (p.dense || !keyed) && (!p.canonical || at != inItem)
	if at >= indented {
		s.indent = token
	}
	if !p.dense && !allDeclarable(t.columns) {
		p.setApart(t, &rows)
	}
	return p.rowsSaving(t, keyed, at, s.indent) - p.keyedSaving(&rows) + p.columnsSaving(t.columns, &rows, &s)
}

// rowsSaving is what t saves apart from its columns: in the generic profile on items or sections, and in the
// dense one on the braces of inline objects. indent is the price of a row's indent.
func (p *planner) rowsSaving(t *table, keyed bool, at position, indent int) int {
	const exampleSaving = 1000 * token // the few rows of an example stand for many
	switch rows := len(t.rows); {
	case !p.dense && !keyed:
		return rows * itemPrice
	case !p.dense && at == atRoot:
		return rows*(sectionPrice-cellPrice-token) - keyedPrice
	case !p.dense:
		return rows*(sectionPrice-cellPrice-indent) - keyedPrice
	case p.Example:
		return exampleSaving
	case keyed:
		return rows*(bracesPrice-indent) - openingPrice - 2*token
	case t.level.Token(t.columns[0].first)[0]-'0' <= 9:
		// The last space of an indent joins a word, and before a number it is one more token.
		return rows*(bracesPrice-2*indent) - openingPrice
	default:
		return rows*(bracesPrice-indent) - openingPrice
	}
}

// admits reports whether a header may have some columns, and a number of others. All of them are on the
// planner's stack, whose height mostly settles that.
func (p *planner) admits(columns []column, others int) bool {
	return len(p.columns)+others <= p.maxColumns || declares(columns)+others <= p.maxColumns
}

// declares returns the number of entries that some columns have in a header.
func declares(columns []column) (entries int) {
	for i := range columns {
		if c := &columns[i]; c.role == paths {
			entries += declares(c.inner)
		} else {
			entries++
		}
	}
	return entries
}

// declarable reports whether a field can be a column in the generic profile.
func declarable(s *names.Spelling, field uint32) bool {
	return s.Flattenable || !names.HasSeparator(s.Names[field])
}

func allDeclarable(fields []column) bool {
	for i := range fields {
		if !declarable(fields[i].shape, fields[i].field) {
			return false
		}
	}
	return true
}

// setApart moves the fields that cannot be columns to t.apart.
func (p *planner) setApart(t *table, rows *objects) {
	all := slices.Clone(t.columns)
	t.columns = t.columns[:0]
	for i := range all {
		c := &all[i]
		if declarable(c.shape, c.field) {
			t.columns = append(t.columns, *c)
			continue
		}
		// Of the roles that a column could have, only a shared schema needs no cell.
		p.columnsSaving(all[i:i+1], rows, &site{attachments: true})
		if c.role != sharedSchema {
			c.role = attached
		}
		for _, at := range c.cells {
			row := sort.Search(len(t.rows), func(i int) bool { return t.rows[i].First > at }) - 1
			t.apart = append(t.apart, apartValue{c, row, at})
		}
	}
	slices.SortStableFunc(t.apart, func(a, b apartValue) int { return a.row - b.row })
}
