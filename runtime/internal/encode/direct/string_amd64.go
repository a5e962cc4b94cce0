//go:build !purego

package direct

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// writeToken is writeUsualString with vectors. It goes on to that where it cannot use them.
//
//go:noescape
func writeToken(e *Encoder, _ int, s string)

// writeStringAt is seekString, to which it goes on unless the string is due or has a short key.
//
//go:noescape
func writeStringAt(e *Encoder, i int, s string)

// usualCells writes the cells that are due in a row, from members that start at first, as far as they are
// absent or need no quotes. The next cell is that of one of them.
//
//go:noescape
func usualCells(r *Encoder, first int, optional []*string)

// writeString is writeStringAt where nothing stands before the string.
func writeString(e *Encoder, s string) { writeToken(e, 0, s) }

// The assembly goes on to these, which take its arguments as they are.

func usualToken(e *Encoder, _ int, s string) { writeUsualString(e, s) }

// copiedToken ends a usual string without punctuation, which has been copied to the room.
func copiedToken(e *Encoder, _ int, s string) {
	if scalar.Ambiguous(s, e.in) {
		e.endToken(scalar.PutInQuotes(e.out.End(), s))
	} else {
		e.endToken(len(s))
	}
}

func quotedToken(e *Encoder, _ int, s string) { e.endToken(scalar.PutInQuotes(e.out.End(), s)) }

func anyToken(e *Encoder, _ int, s string) { writeAnyString(e, s) }

// The linter cannot see those uses.
var _ = [...]func(*Encoder, int, string){seekString, usualToken, copiedToken, quotedToken, anyToken}

const longestUsual = scalar.LongestUsual //nolint:unused // The assembly uses it.

// These give the assembly the offsets of fields.
//
//nolint:unused // The assembly uses them.
type (
	members      names.Members
	tail         memory.Tail
	stringTables scalar.StringTables
)

//nolint:unused // The assembly uses it.
var tablesFor = scalar.Tables
