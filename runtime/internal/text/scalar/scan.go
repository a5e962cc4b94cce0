package scalar

import (
	"math/bits"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// This file, pairs.go, stops.go, unicode.go and the vector files look at many bytes at once. They know which bytes
// matter to the format, and nothing of the grammar.
//
// The functions escape, UnescapedLen, ValidUTF8 and Mark have a portable version and an AVX2 version for amd64, which
// the purego build tag leaves out. FuzzVector holds the two to the same results.

// Class is the union of what the bytes of a string demand of the encoder.
type Class uint16

// The classes of single bytes.
const (
	Delimiter Class = 1 << iota // ',' or '|'
	control
	quote
	backslash
	Bracket // '['
	Wide    // outside ASCII
	Space   // ' '
	Nesting // '[', ']', '{' or '}'
	Invalid // not UTF-8, which no single byte tells, and so the only class beyond the low byte

	Escaped = control | quote | backslash
	// Punctuation is what calls for no more than quotes, where it matters at all.
	Punctuation = Delimiter | Space | Nesting
)

var classes = func() (t [256]Class) {
	for c := range t {
		if c < ' ' {
			t[c] = control
		} else if c >= utf8.RuneSelf {
			t[c] = Wide
		}
	}
	t[','], t['|'], t['"'], t['\\'], t[' '] = Delimiter, Delimiter, quote, backslash, Space
	t['['], t[']'], t['{'], t['}'] = Bracket|Nesting, Nesting, Nesting, Nesting
	return t
}()

// Slack is how many bytes past the end of its text escape may write, and Mark may read.
const Slack = 64

// Classify returns the union of the classes of the bytes of s.
func Classify(s string) Class {
	var class Class
	for ; len(s) >= 8; s = s[8:] {
		class |= classes[s[0]] | classes[s[1]] | classes[s[2]] | classes[s[3]] |
			classes[s[4]] | classes[s[5]] | classes[s[6]] | classes[s[7]]
	}
	for i := range len(s) {
		class |= classes[s[i]]
	}
	return class
}

func unescapedLenPortable(s string) int {
	last := len(s) - 8
	if last < 0 {
		i := 0
		for i < len(s) && classes[s[i]]&Escaped == 0 {
			i++
		}
		return i
	}
	for i := 0; i < last; i += 8 {
		if marks := escapedBytes(memory.WordAt(s, i)); marks != 0 {
			return i + First(marks)
		}
	}
	// The last word overlaps the one before it.
	return last + First(escapedBytes(memory.WordAt(s, last)))
}

// A word is eight bytes of text in a uint64, the first of them lowest, and a mark is the top bit of
// a byte. To find the | in "ab|cdefg", Equal XORs each byte with |, which leaves 0 in the third,
// and subtracts 1 from each, which wraps that one to 0xFF. Of the top bits that this has set, the
// lowest is bit 23, and First returns 23/8 = 2.

// Ones has 1 in every byte of a word, and Highs has each byte's top bit.
const (
	Ones  = 0x0101010101010101
	Highs = 0x80 * Ones
)

// Word returns the first eight bytes of s, the first of them lowest. It compiles to one load.
func Word(s string) uint64 {
	_ = s[7]
	return memory.WordAt(s, 0)
}

// bytesBelow marks the bytes of x that are less than n, which is at most 128. Only the lowest mark
// is reliable, since a borrow can spread from it.
func bytesBelow(x, n uint64) uint64 { return (x - n*Ones) &^ x & Highs }

// Equal marks the bytes of x that are c, like bytesBelow.
func Equal(x, c uint64) uint64 { return bytesBelow(x^c*Ones, 1) }

// First returns the position of the lowest marked byte, or 8.
func First(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }

// escapedBytes marks the bytes of x that need an escape, like bytesBelow. XOR with 2 turns the quote, 0x22,
// into 0x20 and leaves the controls below that, so one test finds both.
func escapedBytes(x uint64) uint64 {
	return ((x ^ 2*Ones - 0x21*Ones) | (x ^ '\\'*Ones - Ones)) &^ x & Highs
}

// HasEscaped reports whether some byte of a word needs an escape.
func HasEscaped(x uint64) bool { return escapedBytes(x) != 0 }

// FirstEscaped returns the position of the first byte of a word that needs an escape, or 8.
func FirstEscaped(x uint64) int { return First(escapedBytes(x)) }
