package writer

import "github.com/gcfgen/gcfgen/runtime/internal/fault"

// AppendRow appends the value that w has recorded as one line of a flat table.
func AppendRow(dst []byte, w *Writer) ([]byte, *fault.Error) {
	rows, err := RowsAt(w, 0)
	if err != nil {
		return dst, err
	}
	l := w.root.down
	if !w.root.cells[1].isContainer() || l.nodes[0].nested > 0 {
		_, err = rows.AppendCells(nil, 0)
		return dst, err
	}
	return l.appendWholeRows(dst, l.nodes, 0), nil
}
