//go:build !amd64 || purego

package scalar

import "unicode/utf8"

// UnescapedLen returns the length of the start of s that needs no escape.
func UnescapedLen(s string) int { return unescapedLenPortable(s) }

// ValidUTF8 is utf8.ValidString.
func ValidUTF8(s string) bool { return utf8.ValidString(s) }

func escape(dst []byte, s string, letters *[256]byte, wanted Class) (read, written int, class Class) {
	return escapePortable(dst, s, letters, wanted)
}

func mark(dst []byte, text string, other byte) { markPortable(dst, text, other) }
