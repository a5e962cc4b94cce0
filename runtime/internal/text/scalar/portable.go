//go:build !amd64 || purego

package scalar

import "github.com/gcfgen/gcfgen/runtime/internal/memory"

// UnescapedLen returns the length of the start of s that needs no escape.
func UnescapedLen(s string) int { return unescapedLenPortable(s) }

// ValidUTF8 is utf8.ValidString, but faster on text that is not ASCII.
func ValidUTF8(s string) bool { return validPortable(s) }

func escape(dst []byte, s string, letters *[256]byte, wanted Class) (read, written int, class Class) {
	return escapePortable(dst, s, letters, wanted)
}

func mark(dst []byte, text string, other byte) { markPortable(dst, text, other) }

// PutGeneric is PutUsual in the generic profile, for a caller that has made room for Slack bytes more than s.
func PutGeneric(to memory.Address, s string) int { return PutUsual(to, s, Generic) }
