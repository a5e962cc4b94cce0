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
	usualRoom = 8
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
	var unusual, delimiters uint64
	switch {
	case n > 16:
		for i := 0; i < n-16; i += 16 {
			x, y := rawmem.WordAt(s, i), rawmem.WordAt(s, i+8)
			rawmem.PutWord(to, i, x)
			rawmem.PutWord(to, i+8, y)
			unusual |= scan.Unusual(x) | scan.Unusual(y)
			delimiters |= scan.Delimiters(x) | scan.Delimiters(y)
		}
		x, y := rawmem.WordAt(s, n-16), rawmem.WordAt(s, n-8)
		rawmem.PutWord(to, n-16, x)
		rawmem.PutWord(to, n-8, y)
		unusual |= scan.Unusual(x) | scan.Unusual(y)
		delimiters |= scan.Delimiters(x) | scan.Delimiters(y)
	case n >= 4:
		inner := n >> 3 << 2
		a, b, c, d := rawmem.HalfAt(s, 0), rawmem.HalfAt(s, inner), rawmem.HalfAt(s, n-4-inner), rawmem.HalfAt(s, n-4)
		rawmem.PutHalf(to, 0, a)
		rawmem.PutHalf(to, inner, b)
		rawmem.PutHalf(to, n-4-inner, c)
		rawmem.PutHalf(to, n-4, d)
		x, y := uint64(a)|uint64(b)<<32, uint64(c)|uint64(d)<<32
		unusual, delimiters = scan.Unusual(x)|scan.Unusual(y), scan.Delimiters(x)|scan.Delimiters(y)
	case n > 0:
		const letters = 'a' * scan.Ones >> 24 << 24
		x := uint64(s[0]) | uint64(rawmem.ByteAt(s, n>>1))<<8 | uint64(s[n-1])<<16 | letters
		rawmem.PutWord(to, 0, x)
		unusual, delimiters = scan.Unusual(x), scan.Delimiters(x)
	default:
		rawmem.PutWord(to, 0, '"'<<8|'"')
		l.advance(2)
		return
	}
	switch {
	case unusual&scan.Highs != 0:
		writeAnyString(w, s)
	case delimiters&scan.Highs != 0:
		writeInQuotes(w, s)
	case scalar.SafeEnds(s):
		l.advance(n)
	default:
		endCopiedString(w, s)
	}
}

// endCopiedString closes the cell of a usual string without delimiters, which has been copied to the room.
func endCopiedString(w *Writer, s string) {
	if scalar.Ambiguous(s) {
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
	l.Buf = scalar.AppendText(l.Buf, s)
	l.endToken()
}
