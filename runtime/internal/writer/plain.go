package writer

import "unsafe"

// Most tables are not indented and hold only scalars. The loops here write their rows with no
// decision about any cell.

// appendEvenRows writes the result of evenRows as it was recorded.
func (l *level) appendEvenRows(out []byte, rows []node) []byte {
	first, width := rows[0].first, rows[0].count
	ends := l.cells[first-1 : first+width*uint32(len(rows))]
	shift := len(out) - int(ends[0].end) - 1
	out = append(out, l.buf[ends[0].end:ends[len(ends)-1].end]...)
	for i := int(width); i < len(ends); i += int(width) {
		out[shift+int(ends[i].end)] = '\n'
	}
	return out
}

// appendScalarRows writes rows that are runs of cells for as long as out has room to spare, and
// returns how many.
func (l *level) appendScalarRows(out []byte, rows []node, runs []run) ([]byte, int) {
	l.reserve(short) // copyRuns reads that far past the last cell
	for i := range rows {
		before := l.cells[rows[i].first-1:][:rows[i].count+1]
		if cap(out)-len(out) < int(before[len(before)-1].end-before[0].end)+short {
			return out, i
		}
		n := copyRuns(unsafe.Add(unsafe.Pointer(unsafe.SliceData(out)), len(out)), unsafe.Pointer(&l.buf[0]), before, runs)
		out = endLine(out[:len(out)+n])
	}
	return out, len(rows)
}

// copyRuns copies in whole blocks, past the ends of the runs, and returns their total length. A
// run starts at the end of the cell before it.
//
//go:noinline
func copyRuns(dst, src unsafe.Pointer, before []cell, runs []run) (n int) {
	for i := range runs {
		from, to := before[runs[i].from].end, before[runs[i].from+runs[i].leaves].end
		d, s, left := unsafe.Add(dst, n), unsafe.Add(src, from), int(to-from)
		for n += left; ; d, s = unsafe.Add(d, short), unsafe.Add(s, short) {
			copyShort((*block)(d), (*block)(s))
			if left -= short; left <= 0 {
				break
			}
		}
	}
	return n
}
