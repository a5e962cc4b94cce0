//go:build !purego

package record

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// writeString is writeUsualString with vectors. It goes on to that where it cannot use them. It closes the cell
// itself, since with a routine that only copied the string, a whole call would take up to 9% more instructions.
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

// The assembly goes on to these, and reads the tables, which the linter cannot see.
var _, _, _ = writeUsualString, endCopiedString, tables

var tables = stringTables(scalar.Tables[scalar.Generic])

// These give the assembly the offsets of fields.
type (
	stringTables scalar.StringTables
	recordLevel  Level //nolint:unused // The assembly uses it.
)
