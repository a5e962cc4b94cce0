package plan

import (
	"slices"
	"sort"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// Table is the plan for writing objects as rows.
type Table struct {
	Level *record.Level // where the rows' cells are
	Rows  []record.Node
	// Columns is nil if the rows are written as they were recorded, under the names of their shape.
	// Such a table needs no planning, which is what makes many small ones cheap.
	Columns []Column
	Width   uint32 // the cells of a row
	// Attaches is set if some column puts attachments below its rows.
	Attaches bool

	// Apart are the fields that cannot be columns, because their names would read as paths (spec
	// 7.4.6.1, rule 4). They have no cell, and are attached after all others. Order has an entry for
	// each of their values, as they are due: the row's number in the high half, the field's in the low.
	Apart []Column
	Order []uint64
}

// Table plans the members of n, which has the form Tabular or Keyed and its cells in l.
func (p *Planner) Table(t *Table, l *record.Level, n *record.Node, at Position) {
	factors := at == InSection && n.Shape == nil && !p.Spec35
	if rows := l.EvenRows(n); rows != nil && n.Shape == nil && shape.Plain(rows[0].Shape) && !(factors && mayFactor(l.Down, rows)) {
		*t = Table{Level: l.Down, Rows: rows, Width: rows[0].Count}
		return
	}
	*t = Table{Level: l.Down, Rows: l.Children(n)}
	rows := p.objectsOf(t.Level, t.Rows)
	t.Columns = p.survey(rows)
	for i := range t.Columns {
		if c := &t.Columns[i]; rows.mayNest(c) {
			c.Role = p.canonicalRole(p.valuesOf(&rows, c), c)
			p.nodes = p.nodes[:len(rows.nodes)]
		}
	}
	p.finish(t, &rows, factors)
	p.nodes = p.nodes[:0]
}

// mayFactor reports whether the first and the last of some even rows agree in a field.
func mayFactor(l *record.Level, rows []record.Node) bool {
	first, last := &rows[0], &rows[len(rows)-1]
	for field := uint32(0); field < first.Count && first != last; field++ {
		if l.Token(first.First+field) == l.Token(last.First+field) {
			return true
		}
	}
	return false
}

// finish completes a plan in which the columns that hold containers have their roles.
func (p *Planner) finish(t *Table, rows *objects, factors bool) {
	if !declarable(t.Columns) {
		p.setApart(t)
	}
	cells := len(t.Columns)
	for i := range t.Columns {
		c := &t.Columns[i]
		t.Attaches = t.Attaches || c.Role >= InlineSchema
		// A row needs one cell to be a line at all (spec 7.4.7).
		if factors && c.Role == Cell && cells > 1 && rows.constant(c) {
			c.Role = Constant
			cells--
		}
	}
	t.Width = joinRuns(t.Columns)
}

// declarable reports whether all fields can be columns.
func declarable(fields []Column) bool {
	for i := range fields {
		if !fields[i].Bare && shape.Loose(fields[i].Name) {
			return false
		}
	}
	return true
}

// setApart moves the fields that cannot be columns to t.Apart.
func (p *Planner) setApart(t *Table) {
	start, order, kept := len(p.columns), len(p.apart), t.Columns[:0]
	for _, c := range t.Columns {
		if !shape.Loose(c.Name) {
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
			if t.Level.Cells[c.Find(&t.Rows[row])].Ref != record.Omitted {
				p.apart = append(p.apart, uint64(row)<<32|field)
			}
		}
	}
	t.Columns, t.Apart, t.Order = kept, p.columns[start:], p.apart[order:]
	slices.Sort(t.Order)
}

// Shared returns the plan of n, an array in a column with a shared schema.
func (c *Column) Shared(l *record.Level, n *record.Node) Table {
	t := Table{Level: l.Down, Rows: l.Children(n), Columns: c.Inner}
	if t.Columns == nil {
		t.Width = t.Rows[0].Count
	}
	for i := 0; i < len(t.Columns); i += int(t.Columns[i].Step) {
		t.Width += t.Columns[i].Width
	}
	return t
}

// Declared returns the plan of a table whose columns are fixed before its rows are known, as those
// of a stream and a keyed set are. The column at key, unless that is negative, is the identity.
func Declared(names []string, key int) Table {
	t := Table{Columns: make([]Column, len(names))}
	for i, name := range names {
		t.Columns[i] = Column{Name: name, Field: uint32(i), Width: 1, Step: 1, Key: i == key}
	}
	t.Width = joinRuns(t.Columns)
	return t
}
