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
		return utf8.ValidString(s)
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

// StringTables holds what the encoders' assembly knows of the strings of one context.
type StringTables struct {
	// High and Low, looked up by the two halves of a byte and ANDed, give those of its classes that are Marked.
	High, Low, Nibble, NotPunctuation [vectorSize]byte
	Keep                              [2 * Slack]byte // Slack bytes of ones, then zeros
	Risks                             [2][256]uint8
	Longest                           int // of a usual string, or 0 without AVX2
}

// Tables has those for each context.
var Tables = func() (all [Inline + 1]StringTables) {
	for in := range Inline + 1 {
		t := &all[in]
		t.Low, t.Nibble, t.Keep, t.Risks = constants.classLow, constants.nibble, constants.keep, risks[in]
		for i, class := range constants.classHigh {
			t.High[i], t.NotPunctuation[i] = class&byte(in.Marked()), ^byte(Punctuation)
		}
		if hasAVX2 {
			t.Longest = LongestUsual
		}
	}
	return all
}()

func mark(dst []byte, text string, other byte) {
	if hasAVX2 {
		markAVX2(dst, text, other)
	} else {
		markPortable(dst, text, other)
	}
}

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
	classHigh, classLow                         [vectorSize]byte
	beforeHigh, beforeLow, ownHigh              [vectorSize]byte
	escaped                                     [vectorSize]byte
	keep                                        [2 * Slack]byte // Slack bytes of ones, then zeros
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
		v.escaped[i] = byte(Escaped)
		for other := range 16 {
			v.classHigh[i] |= byte(classes[half<<4|other])
			v.classLow[i] |= byte(classes[other<<4|half])
		}
		for bit, pair := range forbidden {
			v.beforeHigh[i] |= byte(pair.beforeHigh>>half&1) << bit
			v.beforeLow[i] |= byte(pair.beforeLow>>half&1) << bit
			v.ownHigh[i] |= byte(pair.ownHigh>>half&1) << bit
		}
	}
	for i := range Slack {
		v.keep[i] = 0xFF
	}
	return v
}()
