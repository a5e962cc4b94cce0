package writer

import (
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/scalar"
)

// Rows are objects of scalars that a Writer has recorded, for a caller that lays them out itself.
// They are valid until the Writer is reset or released.
type Rows struct{ level *level }

// RowsAt returns all values at one depth of what w has recorded: at 0 the value itself, at 1 the
// elements of an array, at 2 those of an array in an object.
func RowsAt(w *Writer, depth int) (Rows, *fault.Error) {
	w.checkSize()
	l := &w.root
	for ; depth > 0 && l != nil; depth-- {
		l = l.down
	}
	return Rows{l}, w.err
}

// Len returns the number of rows.
func (r Rows) Len() int {
	if r.level == nil {
		return 0
	}
	return len(r.level.cells) - 1
}

// Size returns the bytes of all cells, with a delimiter after each.
func (r Rows) Size() int {
	if r.level == nil || r.level.down == nil {
		return 0
	}
	return len(r.level.down.buf)
}

// AppendCells appends the tokens of row i, with scalar.Absent for an omitted member. They point
// into the Writer. A row that is not an object of scalars is an error, whose path starts in the row.
func (r Rows) AppendCells(dst []string, i int) ([]string, *fault.Error) {
	c := r.level.cells[i+1]
	if !c.isContainer() || r.level.child(c).shape == nil {
		return dst, fault.New(fault.UnsupportedValue, "the row is nil or not an object; leave it out")
	}
	l, row := r.level.down, r.level.child(c)
	for field := range row.count {
		if l.cells[row.first+field].isContainer() {
			err := fault.New(fault.UnsupportedValue, "a flat row holds only scalars, not an object or an array")
			return dst, fault.InField(err, row.shape.Names[field])
		}
		dst = append(dst, l.token(row.first+field))
	}
	return dst, nil
}

// AppendTableHeader appends the line that starts a flat table, with every column in its rows. An
// empty name makes the table the root, a negative count is deferred, and the column at key, unless
// that is negative, is marked as the identity.
func AppendTableHeader(dst []byte, name string, count int, columns []string, key int) []byte {
	if dst = append(dst, "## "...); name != "" {
		dst = append(scalar.AppendKey(dst, name), ' ')
	}
	if dst = append(dst, '['); count < 0 {
		dst = append(dst, '?')
	} else {
		dst = scalar.AppendInt(dst, int64(count))
	}
	dst = append(dst, "]{"...)
	for i, column := range columns {
		if i == key {
			dst = append(dst, '@')
		}
		dst = append(scalar.AppendKey(dst, column), ',')
	}
	return append(endDeclaration(dst), '\n')
}
