//go:build !purego

package record

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// writeString is writeUsualString with vectors. It goes on to that where it cannot use them.
//
//go:noescape
func writeString(w *Writer, s string)

// endCopiedString closes the cell of a usual string without delimiters, which has been copied to the room.
func endCopiedString(w *Writer, s string) {
	if scalar.Ambiguous(s, scalar.Generic) {
		writeInQuotes(w, s)
	} else {
		w.cur.advance(len(s))
	}
}

func writeInQuotes(w *Writer, s string) { w.cur.advance(scalar.PutInQuotes(memory.End(w.cur.Buf), s)) }

// The assembly goes on to these, which the linter cannot see.
var _, _ = writeUsualString, endCopiedString

const longestUsual, usualRoom = scalar.LongestUsual, scalar.UsualRoom

// recordLevel gives the assembly the offsets of the fields of Level.
//
//nolint:unused // The assembly uses it.
type recordLevel Level

// stringTables holds what the assembly knows of the format, all of it taken from scan and scalar.
//
//nolint:unused // The assembly uses it.
type stringTables struct {
	high, low, nibble, notDelimiter [32]byte
	risks                           [2][256]uint8
	longest                         int // 0 without AVX2
}

//nolint:unused // The assembly uses it.
var tables = func() (t stringTables) {
	var usable bool
	t.high, t.low, usable = scalar.ClassVectors(scalar.Generic.Marked())
	if usable {
		t.longest = scalar.Slack - 1
	}
	for i := range t.nibble {
		t.nibble[i], t.notDelimiter[i] = 0x0F, ^byte(scalar.Delimiter)
	}
	t.risks = scalar.Risks[scalar.Generic]
	return t
}()
