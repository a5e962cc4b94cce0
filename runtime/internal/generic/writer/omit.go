package writer

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
)

// Omit leaves out the next member of an object.
func (w *Writer) Omit() {
	l := w.cur
	l.Buf = append(l.Buf, '~', '|')
	l.Cells = append(l.Cells, record.Cell{End: uint32(len(l.Buf)), Ref: record.Omitted})
	l.omitted++
}

// Skip leaves out the next n members of an object.
func (w *Writer) Skip(n int) {
	if n != 0 {
		w.cur.skip(n)
	}
}

// skipBlock is how many cells skip writes at once, whether or not it needs them all, so that the
// length of a run is seldom a branch.
const skipBlock = 8

func (l *level) skip(n int) {
	const absent = "~|~|~|~|~|~|~|~|"
	if cap(l.Buf)-len(l.Buf) < 2*(n+skipBlock) || cap(l.Cells)-len(l.Cells) < n+skipBlock {
		l.reserve(2 * (n + skipBlock))
		l.Cells = slices.Grow(l.Cells, n+skipBlock)
	}
	end, first := len(l.Buf), len(l.Cells)
	l.Buf, l.Cells, l.omitted = l.Buf[:end+2*n], l.Cells[:first+n], l.omitted+uint32(n)
	for ; first < len(l.Cells); end, first = end+len(absent), first+skipBlock {
		copy(l.Buf[end:end+len(absent)], absent)
		c, e := (*[skipBlock]record.Cell)(l.Cells[first:first+skipBlock]), uint32(end)
		c[0], c[1], c[2], c[3] = omittedAt(e+2), omittedAt(e+4), omittedAt(e+6), omittedAt(e+8)
		c[4], c[5], c[6], c[7] = omittedAt(e+10), omittedAt(e+12), omittedAt(e+14), omittedAt(e+16)
	}
}

func omittedAt(end uint32) record.Cell { return record.Cell{End: end, Ref: record.Omitted} }
