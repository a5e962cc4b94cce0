package writer

import (
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/plan"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/printer"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
)

// Rows are objects of scalars that a Writer has recorded, for a caller that lays them out itself.
// They are valid until the Writer is reset or released.
type Rows struct{ level *record.Level }

// RowsAt returns all values at one depth of what w has recorded: at 0 the value itself, at 1 the
// elements of an array, at 2 those of an array in an object.
func RowsAt(w *Writer, depth int) (Rows, *fault.Error) {
	l, err := Record(w)
	for ; depth > 0 && l != nil; depth-- {
		l = l.Down
	}
	return Rows{l}, err
}

// Len returns the number of rows.
func (r Rows) Len() int {
	if r.level == nil {
		return 0
	}
	return len(r.level.Cells) - 1
}

// Size returns the bytes of all cells, with a delimiter after each.
func (r Rows) Size() int {
	if r.level == nil || r.level.Down == nil {
		return 0
	}
	return len(r.level.Down.Buf)
}

// AppendCells appends the tokens of row i, with scalar.Absent for an omitted member. They point
// into the Writer. A row that is not an object of scalars is an error, whose path starts in the row.
func (r Rows) AppendCells(dst []string, i int) ([]string, *fault.Error) {
	row, err := r.level.FlatRow(uint32(i + 1))
	for field := uint32(0); err == nil && field < row.Count; field++ {
		dst = append(dst, r.level.Down.Token(row.First+field))
	}
	return dst, err
}

// AppendTableHeader appends the line that starts a flat table, with every column in its rows. An
// empty name makes the table the root, a negative count is deferred, and the column at key, unless
// that is negative, is marked as the identity.
func AppendTableHeader(dst []byte, name string, count int, columns []string, key int) []byte {
	return printer.AppendHeader(dst, name, count, new(plan.Declared(columns, key)))
}
