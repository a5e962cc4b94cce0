package scan

import (
	"math/bits"

	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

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
	return rawmem.WordAt(s, 0)
}

// bytesBelow marks the bytes of x that are less than n, which is at most 128. Only the lowest mark
// is reliable, since a borrow can spread from it.
func bytesBelow(x, n uint64) uint64 { return (x - n*Ones) &^ x & Highs }

// Equal marks the bytes of x that are c, like bytesBelow.
func Equal(x, c uint64) uint64 { return bytesBelow(x^c*Ones, 1) }

// First returns the position of the lowest marked byte, or 8.
func First(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }
