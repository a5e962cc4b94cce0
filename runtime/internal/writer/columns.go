package writer

import (
	"cmp"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// role is how one field of a table's rows is written.
type role uint8

const (
	scalarRole   role = iota // a cell in each row
	constantRole             // once, in the header
	flatRole                 // a path column for each leaf
	inlineRole               // "^", and a line of cells under an inline schema
	sharedRole               // "^", and a table whose columns only the first row declares
	attachedRole             // cell by cell: a scalar, or "^" and an attachment
	looseRole                // no cell; an attachment after all others
)

// column is a field that some row of a table has.
type column struct {
	field    uint32 // its position in the rows' shape
	firstRow uint32
	role     role
	shares   bool // it has looseRole, and would otherwise have sharedRole
}

// planner holds the plans of the tables being written. Tables nest, so its slices are stacks.
type planner struct {
	columns []column
	runs    []run
	values  []*node // the objects of a column that is being tried for flattening
	undo    []realigned
	slots   []uint32
	path    []string
	limit   int // the length that the output may reach
}

// survey sums up the rows of a table.
type survey struct {
	uniform bool // they have one shape
	nested  bool
}

func surveyOf(rows []node) survey {
	uniform, first := true, rows[0].shape
	var nested uint32
	for i := range rows {
		row := &rows[i]
		uniform = uniform && row.shape == first
		nested |= row.nested
	}
	return survey{uniform: uniform, nested: nested != 0}
}

// pushColumns gives the rows one shape, and returns their fields in the order they are first
// seen (spec 7.4.3). The caller pops them from the planner.
func (w *Writer) pushColumns(l *level, rows []node, s survey) []column {
	if !s.uniform && !w.unite(l, rows) {
		return nil
	}
	start, ordered := len(w.plan.columns), true
	for field := range rows[0].count {
		for i := range rows {
			if l.cells[rows[i].first+field].ref != omittedCell {
				w.plan.columns = append(w.plan.columns, column{field: field, firstRow: uint32(i)})
				ordered = ordered && i == 0
				break
			}
		}
	}
	columns := w.plan.columns[start:]
	if !ordered {
		slices.SortFunc(columns, func(a, b column) int {
			return cmp.Or(cmp.Compare(a.firstRow, b.firstRow), cmp.Compare(a.field, b.field))
		})
	}
	return columns
}

// roleOf takes the first role that fits the values of a field. It pushes the runs of a flattened one.
func (w *Writer) roleOf(l *level, rows []node, field uint32, s survey) role {
	if !s.nested {
		return scalarRole
	}
	name := rows[0].shape.Names[field]
	var objects, arrays int
	for i := range rows {
		if c := l.cells[rows[i].first+field]; c.isContainer() {
			if l.child(c).shape != nil {
				objects++
			} else {
				arrays++
			}
		}
	}
	switch {
	case objects+arrays == 0:
		return scalarRole
	case objects > 0 && arrays > 0, objects+arrays < len(rows) && l.hasScalar(rows, field):
		return attachedRole
	case objects > 0 && !w.config.NoFlatten && shape.Flattenable(name) && w.flatten(l, rows, field):
		return flatRole
	case !l.cells[rows[0].first+field].isContainer():
		// Only the first row can declare a schema.
		return attachedRole
	case objects > 0 && l.inlinable(rows, field):
		return inlineRole
	case arrays > 0 && w.shareable(l, rows, field):
		return sharedRole
	}
	return attachedRole
}

// hasScalar reports whether some row has a scalar other than null in the field.
func (l *level) hasScalar(rows []node, field uint32) bool {
	for i := range rows {
		if at := rows[i].first + field; l.cells[at].ref == scalarCell && !l.isNull(at) {
			return true
		}
	}
	return false
}

// factor marks the constant columns of a table (spec 7.4.7).
func (l *level) factor(rows []node, columns []column) {
	var last *column
	bare := false
	for i := range columns {
		c := &columns[i]
		switch {
		case c.role == scalarRole && l.constant(rows, c.field):
			c.role, last = constantRole, c
		case c.role != looseRole:
			bare = true
		}
	}
	// A row needs one cell to be a line at all.
	if !bare {
		last.role = scalarRole
	}
}

// constant reports whether two or more rows all have the same token in a scalar field.
func (l *level) constant(rows []node, field uint32) bool {
	token := l.token(rows[0].first + field)
	for i := 1; i < len(rows); i++ {
		if l.token(rows[i].first+field) != token {
			return false
		}
	}
	return len(rows) > 1
}
