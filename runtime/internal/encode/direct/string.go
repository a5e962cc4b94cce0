package direct

import (
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// usualRoom is the room that a usual string needs beyond its length, with a block for the assembly.
const usualRoom = scalar.Slack + scalar.UsualRoom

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
		e.fill('~', e.passOmitted(first))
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
	if o := e.out; !o.Lacks(len(s) + usualRoom) {
		if n := scalar.PutUsual(o.End(), s, e.in); n > 0 {
			e.endToken(n)
			return
		}
	}
	writeAnyString(e, s)
}

func writeAnyString(e *Encoder, s string) {
	if o := e.out; o.room(len(s) + len(s)/16 + 2*scalar.Slack) {
		o.Set(append(scalar.AppendText(o.Bytes(), s, e.in), e.delimiter))
	}
}
