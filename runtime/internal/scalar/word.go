package scalar

import (
	"math/bits"
	"unsafe"
)

// Ones has 1 in every byte of a word, and highs has each byte's top bit.
const (
	Ones  = 0x0101010101010101
	highs = 0x80 * Ones
)

// View returns b as a string without copying. The bytes must not change while it is in use.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Word returns the first eight bytes of s, the first of them lowest. It compiles to one load.
func Word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// Below marks the bytes of x that are less than n, which is at most 128. Only the lowest mark
// is reliable, since a borrow can spread from it.
func Below(x, n uint64) uint64 { return (x - n*Ones) &^ x & highs }

// Equal marks the bytes of x that are c, like Below.
func Equal(x, c uint64) uint64 { return Below(x^c*Ones, 1) }

// First returns the position of the lowest marked byte.
func First(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }

// plainLen returns the length of the start of s that needs no escape.
func plainLen(s string) int {
	i := 0
	for ; i+8 <= len(s); i += 8 {
		x := Word(s[i:])
		if marks := Below(x, ' ') | Equal(x, '"') | Equal(x, '\\'); marks != 0 {
			return i + First(marks)
		}
	}
	for i < len(s) && classes[s[i]] != Escaped {
		i++
	}
	return i
}
