// Package scalar is the grammar of single tokens (spec sections 2 and 2a): how strings, numbers
// and keys are written and recognised. Its functions keep no state.
package scalar

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// The tokens that are not strings or numbers.
const (
	Null   = "-"
	Absent = "~"
	Marker = "^"
	True   = "true"
	False  = "false"
)

// safeEnds reports whether s, which is not empty, is certainly not Ambiguous.
func safeEnds(s string, in Context) bool {
	return risks[in][0][s[0]]&risks[in][1][memory.ByteAt(s, min(1, len(s)-1))] == 0 && s[len(s)-1] != ' '
}

// Ambiguous reports whether s must be quoted for the way it begins or ends: bare, it would read
// as another kind of token or lose a space (spec 2.4).
func Ambiguous(s string, in Context) bool {
	if s == "" || s[len(s)-1] == ' ' {
		return true
	}
	switch c := s[0]; c {
	case ' ', '#', '@', '.':
		return true
	case '{', '[':
		return in != Generic
	case '\'':
		return in == Inline // where lenient decoding takes it for a quote
	case 'n':
		return in == Inline && s == JSONNull
	case 't':
		return s == True
	case 'f':
		return s == False
	case '~':
		return s == Absent
	case '^':
		return IsMarker(s)
	case '+', '-':
		rest := strings.TrimPrefix(s[1:], ".")
		return s == Null || rest != "" && isDigit(rest[0])
	default:
		return c == '0' && len(s) > 1 && isDigit(s[1]) || isDigit(c) && isDigit(s[len(s)-1]) && IsNumber(s)
	}
}

// IsMarker reports whether a bare token is an attachment marker, "^" or "^{...}".
func IsMarker(token string) bool {
	return token == Marker || strings.HasPrefix(token, "^{") && strings.HasSuffix(token, "}")
}

// AppendString appends the token for s, quoted only if it has to be.
func AppendString(dst []byte, s string, in Context) []byte {
	class := Classify(s)
	if class&Wide != 0 {
		s = ToValid(s)
	}
	if needsQuotes(s, class, in) {
		return AppendQuoted(dst, s)
	}
	return append(dst, s...)
}

// AppendText is AppendString in one pass over s. It pays for that with room: it grows dst unless
// that has Slack bytes to spare.
func AppendText(dst []byte, s string, in Context) []byte {
	start := len(dst)
	dst = append(dst, '"')
	var all Class
	for rest := s; rest != ""; {
		dst = slices.Grow(dst, len(rest)+Slack)
		read, written, class := escape(dst[len(dst):cap(dst)], rest, &escapes, in.Marked())
		if class&Invalid != 0 {
			return AppendString(dst[:start], s, in)
		}
		dst, rest, all = dst[:len(dst)+written], rest[read:], all|class
		if rest != "" {
			dst, rest = appendEscape(dst, rest[0]), rest[1:]
		}
	}
	if needsQuotes(s, all, in) {
		return append(dst, '"')
	}
	return append(dst[:start], s...)
}

// needsQuotes is the rule of spec 2.4 and of the dense profile, for valid UTF-8 of a known class.
func needsQuotes(s string, class Class, in Context) bool {
	return class&in.Forcing() != 0 || Ambiguous(s, in) ||
		class&Bracket != 0 && hasArrayHeader(s) || class&Wide != 0 && HasWideSpace(s)
}

// ToValid replaces each byte of s that is not UTF-8 with U+FFFD, as encoding/json does.
func ToValid(s string) string {
	if ValidUTF8(s) {
		return s
	}
	return string([]rune(s))
}

// hasArrayHeader reports whether s holds brackets followed by a colon, as in "ERR[404]: gone".
func hasArrayHeader(s string) bool {
	for {
		_, inside, opened := strings.Cut(s, "[")
		_, after, closed := strings.Cut(inside, "]")
		if !opened || !closed {
			return false
		}
		s = strings.TrimLeft(after, " ")
		if strings.HasPrefix(s, ":") {
			return true
		}
	}
}

// AppendConstant appends a cell's token of the generic profile as the value of a constant column, where '}' would
// end the declaration.
func AppendConstant(dst []byte, token string, in Context) []byte {
	if token[0] != '"' && strings.Contains(token, "}") {
		return AppendQuoted(dst, token)
	}
	return AppendToken(dst, token, in)
}

func isDigit(c byte) bool { return c-'0' <= 9 }
