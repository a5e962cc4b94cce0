package direct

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

	// usualRoom is the room that a usual string needs beyond its length: a block, quotes and a delimiter.
	usualRoom = scan.Slack + 4
)

// String writes a string. Bytes that are not UTF-8 become U+FFFD.
func (e *Encoder) String(i int, s string) { writeStringAt(e, i, s) }

// OptionalStrings writes neighbouring members from position first on, each unless it is nil. The types of API
// clients have long runs of those.
func (e *Encoder) OptionalStrings(first int, members ...*string) {
	if e.form < row {
		for i, s := range members {
			if s != nil {
				e.String(first+i, *s)
			}
		}
		return
	}
	if uint(e.next) < uint(first) {
		e.skipTo(first)
	}
	for uint(e.next-first) < uint(len(members)) {
		usualCells(e, first, members)
		i := e.next
		if uint(i-first) >= uint(len(members)) {
			return
		}
		e.pass(i)
		if s := members[i-first]; s != nil {
			writeString(e, *s)
		} else {
			e.fill('~', 1)
		}
	}
}

func seekString(e *Encoder, i int, s string) {
	if e.ready(i) {
		writeString(e, s)
	}
}

// writeUsualString is writeAnyString, to which it passes on all but the usual strings.
func writeUsualString(e *Encoder, s string) {
	o, n := e.out, len(s)
	if n > longestUsual || o.Lacks(n+usualRoom) {
		writeAnyString(e, s)
		return
	}
	to := o.End()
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
		o.keep(o.pen().put('"'|'"'<<8|uint64(e.delimiter)<<16, 3))
		return
	}
	switch class := grade.Class() & e.in.Marked(); {
	case class == 0 && scalar.SafeEnds(s, e.in):
		o.keep(o.pen().skip(n).put(uint64(e.delimiter), 1))
	case class == 0:
		endCopiedString(e, s)
	case class&^scan.Punctuation == 0:
		writeInQuotes(e, s)
	default:
		writeAnyString(e, s)
	}
}

func copyHalf(to rawmem.Address, s string, i int) scan.Grade {
	x := rawmem.HalfAt(s, i)
	rawmem.PutHalf(to, i, x)
	return scan.GradeHalf(x)
}

// endCopiedString ends a usual string without punctuation, which has been copied to the room.
func endCopiedString(e *Encoder, s string) {
	if scalar.Ambiguous(s, e.in) {
		writeInQuotes(e, s)
		return
	}
	o := e.out
	o.keep(o.pen().skip(len(s)).put(uint64(e.delimiter), 1))
}

// writeInQuotes writes a usual string that needs them, and for which there is room.
func writeInQuotes(e *Encoder, s string) {
	o := e.out
	o.keep(o.pen().put('"', 1).text(s).put('"'|uint64(e.delimiter)<<8, 2))
}

func writeAnyString(e *Encoder, s string) {
	if o := e.out; o.room(len(s) + len(s)/16 + 2*scan.Slack) {
		o.Set(append(scalar.AppendText(o.Bytes(), s, e.in), e.delimiter))
	}
}
