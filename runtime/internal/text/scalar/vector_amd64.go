//go:build !purego

package scalar

import (
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

const vectorSize = 32

var hasAVX2 = detectAVX2()

// UnescapedLen returns the length of the start of s that needs no escape.
func UnescapedLen(s string) int {
	if len(s) < vectorSize || !hasAVX2 {
		return unescapedLenPortable(s)
	}
	return unescapedLenAVX2(s)
}

// ValidUTF8 is utf8.ValidString, many times faster on long text that is not ASCII.
func ValidUTF8(s string) bool {
	const before = utf8.UTFMax - 1
	if len(s) < vectorSize/2 || !hasAVX2 {
		return validPortable(s)
	}
	// The vector code judges each byte by the three before it. So the start goes through it with
	// zeros in front, and the last character must not wait for more.
	short := len(s) < before+vectorSize
	if short || Word(s)&0x808080 != 0 {
		var start [before + vectorSize + before]byte
		copy(start[before:], s)
		if !validAVX2(memory.String(start[:])) {
			return false
		}
	}
	end := s[len(s)-before:]
	complete := end[2] < 0xC0 && end[1] < 0xE0 && end[0] < 0xF0
	return complete && (short || validAVX2(s))
}

func escape(dst []byte, s string, letters *[256]byte, wanted Class) (read, written int, class Class) {
	if hasAVX2 {
		return escapeAVX2(dst, s, letters)
	}
	return escapePortable(dst, s, letters, wanted)
}

// PutGeneric is PutUsual in the generic profile, for a caller that has made room for Slack bytes more than s.
func PutGeneric(to memory.Address, s string) int { return putGenericAVX2(to, s) }

// putGenericAVX2 goes on to these two, and to PutInQuotes, with its arguments as they are.

func putGenericPortable(to memory.Address, s string) int { return PutUsual(to, s, Generic) }

// endCopied takes a string without marked bytes that has been copied.
func endCopied(to memory.Address, s string) int {
	if Ambiguous(s, Generic) {
		return PutInQuotes(to, s)
	}
	return len(s)
}

var _, _ = putGenericPortable, endCopied // the linter cannot see those uses

// ClassVectors returns the tables that, looked up by the two halves of a byte and ANDed, give those of
// its classes that are wanted, and whether the processor has AVX2.
func ClassVectors(wanted Class) (high, low [vectorSize]byte, usable bool) {
	for i, class := range constants.classHigh {
		high[i] = class & byte(wanted)
	}
	return high, constants.classLow, hasAVX2
}

func mark(dst []byte, text string, other byte) {
	if hasAVX2 {
		markAVX2(dst, text, other)
	} else {
		markPortable(dst, text, other)
	}
}

//go:noescape
func putGenericAVX2(to memory.Address, s string) int

//go:noescape
func escapeAVX2(dst []byte, s string, letters *[256]byte) (read, written int, class Class)

//go:noescape
func unescapedLenAVX2(s string) int

//go:noescape
func validAVX2(s string) bool

//go:noescape
func markAVX2(dst []byte, text string, other byte)

func detectAVX2() bool

// vectors holds the constants of the vector code. A pair of tables, looked up by the two halves
// of a byte and ANDed, tests that byte against eight sets at once.
type vectors struct {
	nibble, lastControl, quote, backslash, high [vectorSize]byte
	thirdByte, fourthByte                       [vectorSize]byte
	classHigh, classLow, markedHigh             [vectorSize]byte
	beforeHigh, beforeLow, ownHigh              [vectorSize]byte
	escaped, notDelimiter                       [vectorSize]byte
	keep                                        [2 * Slack]byte // Slack bytes of ones, then zeros
	longest                                     int             // the longest string for putGenericAVX2, or 0 without AVX2
}

var constants = func() (v vectors) {
	// The pairs of neighbouring bytes that UTF-8 forbids, as sets of half bytes, after Keiser and
	// Lemire, "Validating UTF-8 in less than one instruction per byte".
	const all, ascii, continuation, lead = 0xFFFF, 0x00FF, 0x0F00, 0xF000
	forbidden := [8]struct{ beforeHigh, beforeLow, ownHigh uint16 }{
		{lead, all, ascii | lead},             // truncated
		{ascii, all, continuation},            // no lead
		{1 << 0xC, 0b11, continuation},        // two bytes for ASCII
		{1 << 0xE, 1, 0b11 << 8},              // three bytes where two do
		{1 << 0xE, 1 << 0xD, 0b11 << 0xA},     // a surrogate
		{1 << 0xF, all &^ 0b1111, 0b111 << 9}, // beyond U+10FFFF
		{1 << 0xF, all &^ 0b11110, 1 << 8},    // four bytes where three do, or beyond U+10FFFF
		{continuation, all, continuation},     // right only in a third or fourth byte
	}
	for i := range vectorSize {
		v.nibble[i], v.lastControl[i], v.quote[i], v.backslash[i], v.high[i] = 0x0F, ' '-1, '"', '\\', 0x80
		v.thirdByte[i], v.fourthByte[i] = 0xE0-0x80, 0xF0-0x80
		half := i % 16
		v.escaped[i], v.notDelimiter[i] = byte(Escaped), ^byte(Delimiter)
		for other := range 16 {
			v.classHigh[i] |= byte(classes[half<<4|other])
			v.classLow[i] |= byte(classes[other<<4|half])
		}
		v.markedHigh[i] = v.classHigh[i] & byte(Generic.Marked())
		for bit, pair := range forbidden {
			v.beforeHigh[i] |= byte(pair.beforeHigh>>half&1) << bit
			v.beforeLow[i] |= byte(pair.beforeLow>>half&1) << bit
			v.ownHigh[i] |= byte(pair.ownHigh>>half&1) << bit
		}
	}
	for i := range Slack {
		v.keep[i] = 0xFF
	}
	if hasAVX2 {
		v.longest = LongestUsual
	}
	return v
}()
