//go:build !amd64 || purego

package scalar

// UnescapedLen returns the length of the start of s that needs no escape.
func UnescapedLen(s string) int { return unescapedLenPortable(s) }

// ValidUTF8 is utf8.ValidString, but faster on text that is not ASCII.
func ValidUTF8(s string) bool { return validPortable(s) }

func escape(dst []byte, s string, letters *[256]byte, wanted Class) (read, written int, class Class) {
	return escapePortable(dst, s, letters, wanted)
}

func mark(dst []byte, text string, other byte) { markPortable(dst, text, other) }
