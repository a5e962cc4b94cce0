package writer

import (
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scan"
)

// A usual string is short and in ASCII, and has no bracket and nothing to escape. It is copied while
// it is checked, in pieces that overlap so that few branches depend on its length. Any length from
// 4 to 16 takes four pieces of four bytes: for 10 bytes they start at 0, 4, 2 and 6, and for 5 at
// 0, 0, 1 and 1.

const (
	// longestUsual bounds the work that is wasted on a string that turns out not to be usual.
	longestUsual = 256

	// usualRoom is the room that a usual string needs beyond its length.
	usualRoom = 4
)

// String writes a string. Bytes that are not UTF-8 become U+FFFD.
func (w *Writer) String(s string) { writeString(w, s) }

// writeUsualString is writeAnyString, to which it passes on all but the usual strings.
func writeUsualString(w *Writer, s string) {
	l, n := w.cur, len(s)
	if n > longestUsual || cap(l.Buf)-len(l.Buf) < n+usualRoom {
		writeAnyString(w, s)
		return
	}
	to := rawmem.End(l.Buf)
	grade := scan.Plain
	switch {
	case n > 16:
		for i := 0; i < n-16; i += 16 {
			rawmem.PutSixteen(to, s, i)
			grade &= scan.GradeAt(s, i) & scan.GradeAt(s, i+4) & scan.GradeAt(s, i+8) & scan.GradeAt(s, i+12)
		}
		rawmem.PutSixteen(to, s, n-16)
		grade &= scan.GradeAt(s, n-16) & scan.GradeAt(s, n-12) & scan.GradeAt(s, n-8) & scan.GradeAt(s, n-4)
	case n >= 4:
		second := n >> 3 << 2
		third := n - 4 - second
		grade = copyHalf(to, s, 0) & copyHalf(to, s, second) & copyHalf(to, s, third) & copyHalf(to, s, n-4)
	case n > 0:
		a, b, c := s[0], rawmem.ByteAt(s, n>>1), s[n-1]
		rawmem.PutHalf(to, 0, uint32(a)|uint32(b)<<8|uint32(c)<<16)
		grade = scan.GradePair(a, b) & scan.GradePair(a, c)
	default:
		rawmem.PutHalf(to, 0, '"'<<8|'"')
		l.advance(2)
		return
	}
	switch class := grade.Class() & scalar.Generic.Marked(); {
	case class == 0 && scalar.SafeEnds(s, scalar.Generic):
		l.advance(n)
	case class == 0:
		endCopiedString(w, s)
	case class == scan.Delimiter:
		writeInQuotes(w, s)
	default:
		writeAnyString(w, s)
	}
}

func copyHalf(to rawmem.Address, s string, i int) scan.Grade {
	x := rawmem.HalfAt(s, i)
	rawmem.PutHalf(to, i, x)
	return scan.GradeHalf(x)
}

// endCopiedString closes the cell of a usual string without delimiters, which has been copied to the room.
func endCopiedString(w *Writer, s string) {
	if scalar.Ambiguous(s, scalar.Generic) {
		writeInQuotes(w, s)
		return
	}
	w.cur.advance(len(s))
}

// writeInQuotes writes a usual string that needs them, and for which there is room.
func writeInQuotes(w *Writer, s string) {
	room := w.cur.room()
	room[0], room[len(s)+1] = '"', '"'
	copy(room[1:], s)
	w.cur.advance(len(s) + 2)
}

func writeAnyString(w *Writer, s string) {
	l := w.cur
	l.reserve(len(s) + len(s)/16 + 2*scan.Slack)
	l.Buf = scalar.AppendText(l.Buf, s, scalar.Generic)
	l.endToken()
}
