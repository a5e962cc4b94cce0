package record

import "slices"

// These methods fill a single Level with scalars, for a caller that has tokens rather than Go values.

// Grow makes room for that many cells and bytes.
func (l *Level) Grow(cells, bytes int) {
	l.Cells, l.Buf = slices.Grow(l.Cells, cells+1), slices.Grow(l.Buf, bytes)
}

// AddCell adds a cell with the given token.
func (l *Level) AddCell(token string) {
	l.Buf = append(l.Buf, token...)
	l.EndCell()
}

// EndCell closes the cell whose token has just been appended to Buf.
func (l *Level) EndCell() {
	if len(l.Cells) == 0 {
		l.Cells = append(l.Cells, Cell{Ref: Omitted}) // Nowhere
	}
	l.Buf = append(l.Buf, '|')
	l.Cells = append(l.Cells, Cell{End: uint32(len(l.Buf))})
}
