//go:build !amd64 || purego

package scan

import "unicode/utf8"

// Copy copies s, which is not empty, to dst, which has room for Slack bytes more, and returns
// its class.
func Copy(dst []byte, s string) Class { return copyPortable(dst, s) }

// UnescapedLen returns the length of the start of s that needs no escape.
func UnescapedLen(s string) int { return unescapedLenPortable(s) }

// CopyUnescaped is UnescapedLen that also copies that start to dst, which has room for all of s.
func CopyUnescaped(dst []byte, s string) int { return copy(dst, s[:unescapedLenPortable(s)]) }

// ValidUTF8 is utf8.ValidString.
func ValidUTF8(s string) bool { return utf8.ValidString(s) }

func mark(dst []byte, text string, other byte) { markPortable(dst, text, other) }

// SpaceCandidate returns the offset of the first character of s that, going by its first two
// bytes, may be a C1 control or whitespace outside ASCII. If there is none it returns len(s).
func SpaceCandidate(s string) int { return spaceCandidatePortable(s) }
