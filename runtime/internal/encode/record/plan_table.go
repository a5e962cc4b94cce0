package record

import (
	"slices"
	"sort"

	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// Table is the plan for writing objects as rows.
type Table struct {
	Level *Level // where the rows' cells are
	Rows  []Node
	// Columns is nil if the rows are written as they were recorded, under the names of their shape.
	// Such a table needs no planning, which is what makes many small ones cheap.
	Columns []Column
	Width   uint32 // the cells of a row
	Runs    bool   // a row is nothing but runs of its cells
	// Attaching lists the columns that put attachments below their rows.
	Attaching []uint32

	// Apart are the fields that cannot be columns, because their names would read as paths (spec
	// 7.4.6.1, rule 4). They have no cell, and are attached after all others. Order has an entry for
	// each of their values, as they are due: the row's number in the high half, the field's in the low.
	Apart []Column
	Order []uint64
}

// Table makes t, which is empty, the plan for the members of n, which has the form Tabular or Keyed and
// its cells in l. It reports false if they are cheaper in another form.
func (p *Planner) Table(t *Table, l *Level, n *Node, at Position) bool {
	if p.Layout.IsDense() {
		if !p.Example && !mayPay(l, n, p.FormOf(l, n)) {
			return false
		}
		worthwhile := p.tableSaving(t, l, n, at) >= max(p.spreadSaving(l, n, at), 0)
		t.Width, t.Attaching = p.joinRuns(t.Columns), p.attaching(t.Columns)
		return worthwhile && p.admits(t, n)
	}
	factors := (at != InItem || p.Compact()) && n.Shape == nil && !p.Spec35
	if rows := l.EvenRows(n); rows != nil && n.Shape == nil && names.Spell(rows[0].Shape).Flattenable && (!factors || !hasConstant(l.Down, rows)) {
		t.Level, t.Rows, t.Width = l.Down, rows, rows[0].Count
		return p.admits(t, n)
	}
	t.Level, t.Rows = l.Down, l.Children(n)
	rows := p.objectsOf(t.Level, t.Rows)
	t.Columns = p.survey(rows)
	worthwhile := true
	if p.Compact() {
		worthwhile = p.cheapestRoles(t.Columns, rows, n.Shape != nil, at)
	} else {
		p.canonicalRoles(t.Columns, &rows)
	}
	if worthwhile {
		p.finish(t, &rows, factors)
	}
	p.nodes = p.nodes[:0]
	return worthwhile && p.admits(t, n)
}

// admits reports false for a table that is too wide, if the layout is free to avoid it.
func (p *Planner) admits(t *Table, n *Node) bool {
	entries := max(declares(t.Columns), int(t.Width))
	if n.Shape != nil {
		entries++
	}
	return !p.Compact() || entries <= p.maxColumns
}

// declares returns the number of entries that some columns have in a header.
func declares(columns []Column) (entries int) {
	for i := range columns {
		if c := &columns[i]; c.Role == Paths {
			entries += declares(c.Inner)
		} else {
			entries++
		}
	}
	return entries
}

// hasConstant reports whether two or more even rows all agree in some field.
func hasConstant(l *Level, rows []Node) bool {
	first, width := rows[0].First, rows[0].Count
	end := first + width*uint32(len(rows))
	for field := first; field < first+width && len(rows) > 1; field++ {
		at, token := field+width, l.Token(field)
		for at < end && l.Token(at) == token {
			at += width
		}
		if at >= end {
			return true
		}
	}
	return false
}

// finish completes a plan in which the columns that hold containers have their roles.
func (p *Planner) finish(t *Table, rows *objects, factors bool) {
	if p.Example {
		for i := range t.Columns {
			if c := &t.Columns[i]; c.Role >= InlineSchema {
				c.Role = Attached
			}
		}
	}
	if !declarable(t.Columns) {
		p.setApart(t)
	}
	cells := len(t.Columns)
	for i := range t.Columns {
		c := &t.Columns[i]
		// A row needs one cell to be a line at all (spec 7.4.7).
		if factors && c.Role == InCell && cells > 1 && rows.constant(c) {
			c.Role = Constant
			cells--
		}
	}
	t.Width, t.Attaching = p.joinRuns(t.Columns), p.attaching(t.Columns)
	t.Runs = rows.places == 0 && t.Apart == nil && t.Columns[0].cells == nil
}

func (p *Planner) attaching(columns []Column) []uint32 {
	start := len(p.cells)
	for i := range columns {
		if columns[i].Role >= InlineSchema {
			p.cells = append(p.cells, uint32(i))
		}
	}
	return p.cells[start:]
}

// declarable reports whether all fields can be columns.
func declarable(fields []Column) bool {
	for i := range fields {
		if !fields[i].shape.Flattenable && names.HasSeparator(fields[i].Name()) {
			return false
		}
	}
	return true
}

// setApart moves the fields that cannot be columns to t.Apart.
func (p *Planner) setApart(t *Table) {
	start, order, kept := len(p.columns), len(p.apart), t.Columns[:0]
	p.columns = slices.Grow(p.columns, len(t.Columns))
	for _, c := range t.Columns {
		if !names.HasSeparator(c.Name()) {
			kept = append(kept, c)
			continue
		}
		if c.Role != SharedSchema {
			c.Role = Attached
		}
		field := uint64(len(p.columns) - start)
		p.columns = append(p.columns, c)
		for _, at := range c.cells {
			row := sort.Search(len(t.Rows), func(i int) bool { return t.Rows[i].First > at }) - 1
			p.apart = append(p.apart, uint64(row)<<32|field)
		}
		for row := 0; c.cells == nil && row < len(t.Rows); row++ {
			if t.Level.Cells[c.Find(&t.Rows[row])].Ref != Omitted {
				p.apart = append(p.apart, uint64(row)<<32|field)
			}
		}
	}
	t.Columns, t.Apart, t.Order = kept, p.columns[start:], p.apart[order:]
	slices.Sort(t.Order)
}

// Shared makes t, which is empty, the plan of an array in a column with a shared schema.
func (c *Column) Shared(t *Table, l *Level, n *Node) {
	t.Level, t.Rows, t.Columns = l.Down, l.Children(n), c.Inner
	t.Runs = true
	if t.Columns == nil {
		t.Width = t.Rows[0].Count
	}
	for i := 0; i < len(t.Columns); i += int(t.Columns[i].Step) {
		t.Width, t.Runs = t.Width+t.Columns[i].Width, t.Runs && t.Columns[i].Run
	}
}

// Declared returns the plan of a table whose columns are fixed before its rows are known, as those
// of a stream and a keyed set are. The column at key, unless that is negative, is the identity.
func Declared(fields []string, key int) Table {
	t := Table{Columns: make([]Column, len(fields))}
	shape := names.Spell(&names.Shape{Names: fields})
	for i := range fields {
		t.Columns[i] = Column{shape: shape, Field: uint32(i), Width: 1, Step: 1, Key: i == key}
	}
	t.Width = uint32(len(fields))
	return t
}
