package scan

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// Escape copies s, which is not empty, to dst, which has room for Slack bytes more. For a byte that
// needs an escape it writes a backslash and the byte's letter. It stops before such a byte if the
// letter is 0, or if the rest of s would be left with less than that room.
//
// class is that of s[:read], and has Invalid if that is not UTF-8. It may also tell of the bytes
// after a stop. Once it has one of the Escaped classes, only Invalid is sure to be added.
func Escape(dst []byte, s string, letters *[256]byte) (read, written int, class Class) {
	return escape(dst, s, letters)
}

func escapePortable(dst []byte, s string, letters *[256]byte) (read, written int, class Class) {
	to, spare := rawmem.Start(dst), len(dst)-len(s)-Slack
	var all uint64
	for {
		for ; read+16 <= len(s); read, written = read+16, written+16 {
			x, y := rawmem.WordAt(s, read), rawmem.WordAt(s, read+8)
			rawmem.PutWord(to, written, x)
			rawmem.PutWord(to, written+8, y)
			all |= x | y
			if escapes(x)|escapes(y) != 0 {
				n := First(escapes(x))
				n += First(escapes(y)) & -(n >> 3) // only if x has none
				read, written = read+n, written+n
				break
			}
		}
		for ; read < len(s) && classes[s[read]]&Escaped == 0; read, written = read+1, written+1 {
			dst[written] = s[read]
			all |= uint64(s[read])
		}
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
		class = punctuation(s)
	}
	if all&Highs != 0 {
		class |= Wide
		if !validPortable(s[:read]) {
			class |= Invalid
		}
	}
	return read, written, class
}

// punctuation is Classify for a caller that asks only about Delimiter and Bracket.
func punctuation(s string) (class Class) {
	const short = 32
	if len(s) < short {
		return Classify(s)
	}
	for _, c := range []byte{',', '|', '['} {
		if strings.IndexByte(s, c) >= 0 {
			class |= classes[c]
		}
	}
	return class
}
