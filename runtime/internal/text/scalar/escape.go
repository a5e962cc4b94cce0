package scalar

import (
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// escapePortable, like its twin with vectors, copies s, which is not empty, to dst, which has room for Slack bytes more. For a byte that
// needs an escape it writes a backslash and the byte's letter. It stops before such a byte if the
// letter is 0, or if the rest of s would be left with less than that room.
//
// class is that of s[:read], and has Invalid if that is not UTF-8. It may also tell of the bytes
// after a stop. Once it has one of the Escaped classes, only Invalid is sure to be added, and
// a class of punctuation that is not wanted may be missing.
func escapePortable(dst []byte, s string, letters *[256]byte, wanted Class) (read, written int, class Class) {
	spare := len(dst) - len(s) - Slack
	var all uint64
	for {
		n, bytes := copyUnescaped(memory.Start(dst[written:]), s[read:])
		read, written, all = read+n, written+n, all|bytes
		if read == len(s) {
			break
		}
		class |= classes[s[read]]
		letter := letters[s[read]]
		if letter == 0 || written-read == spare {
			break
		}
		dst[written], dst[written+1] = '\\', letter
		read, written = read+1, written+2
	}
	if class == 0 {
		class = punctuation(s, wanted)
	}
	if all&Highs != 0 {
		class |= Wide
		if !utf8.ValidString(s[:read]) {
			class |= Invalid
		}
	}
	return read, written, class
}

// escapeWords has the constants of escapes. Loaded from a variable they stay in registers, where the
// compiler would build each one anew for every word.
var escapeWords = [...]uint64{2 * Ones, 0x21 * Ones, '\\' * Ones, Ones, Highs}

// copyUnescaped copies the start of s that needs no escape, and perhaps some more. It returns the length
// of that start, and the OR of the words that it has copied.
func copyUnescaped(to memory.Address, s string) (n int, all uint64) {
	two, limit, backslash, one, highs := escapeWords[0], escapeWords[1], escapeWords[2], escapeWords[3], escapeWords[4]
	for ; n <= len(s)-16; n += 16 {
		memory.PutSixteen(to, s, n)
		x := memory.WordAt(s, n)
		all |= x
		if marks := ((x ^ two - limit) | (x ^ backslash - one)) &^ x & highs; marks != 0 {
			return n + First(marks), all
		}
		x = memory.WordAt(s, n+8)
		all |= x
		if marks := ((x ^ two - limit) | (x ^ backslash - one)) &^ x & highs; marks != 0 {
			return n + 8 + First(marks), all
		}
	}
	for ; n < len(s) && classes[s[n]]&Escaped == 0; n++ {
		*memory.As[byte](memory.Field(to, uintptr(n))) = s[n]
		all |= uint64(s[n])
	}
	return n, all
}

// punctuation is Classify for a caller that asks only about the wanted classes of punctuation.
func punctuation(s string, wanted Class) (class Class) {
	const short = 32
	if len(s) < short {
		return Classify(s)
	}
	for _, c := range []byte(",|[ ]{}") {
		if classes[c]&wanted != 0 && strings.IndexByte(s, c) >= 0 {
			class |= classes[c]
		}
	}
	return class
}
