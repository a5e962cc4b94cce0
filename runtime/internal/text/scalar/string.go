// Package scalar is the grammar of single tokens (spec sections 2 and 2a): how strings, numbers
// and keys are written and recognised. Its functions keep no state.
package scalar

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scan"
)

// The tokens that are not strings or numbers.
const (
	Null   = "-"
	Absent = "~"
	Marker = "^"
	True   = "true"
	False  = "false"
)

// Risks gives, for the first and the second byte of a string, the reasons why it might be
// Ambiguous. Looking at two bytes clears most words that start like true or false.
var Risks = func() (t [2][256]uint8) {
	const always, likeTrue, likeFalse = 1, 2, 4
	for _, c := range " #@.+-~^0123456789" {
		t[0][c] = always
	}
	for c := range t[1] {
		t[1][c] = always
	}
	t[0]['t'], t[0]['f'] = likeTrue, likeFalse
	t[1]['r'], t[1]['a'] = always|likeTrue, always|likeFalse
	return t
}()

// SafeEnds reports whether s, which is not empty, is certainly not Ambiguous.
func SafeEnds(s string) bool {
	return Risks[0][s[0]]&Risks[1][rawmem.ByteAt(s, min(1, len(s)-1))] == 0 && s[len(s)-1] != ' '
}

// Ambiguous reports whether s must be quoted for the way it begins or ends: bare, it would read
// as another kind of token or lose a space (spec 2.4).
func Ambiguous(s string) bool {
	if s == "" || s[len(s)-1] == ' ' {
		return true
	}
	switch c := s[0]; c {
	case ' ', '#', '@', '.':
		return true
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
		return c == '0' && len(s) > 1 && isDigit(s[1]) || isDigit(c) && IsNumber(s)
	}
}

// IsMarker reports whether a bare token is an attachment marker, "^" or "^{...}".
func IsMarker(token string) bool {
	return token == Marker || strings.HasPrefix(token, "^{") && strings.HasSuffix(token, "}")
}

// AppendString appends the token for s, quoted only if it has to be.
func AppendString(dst []byte, s string) []byte {
	class := scan.Classify(s)
	if class&scan.Wide != 0 {
		s = ToValid(s)
	}
	if needsQuotes(s, class) {
		return AppendQuoted(dst, s)
	}
	return append(dst, s...)
}

// AppendText is AppendString in one pass over s. It pays for that with room: it grows dst unless
// that has scan.Slack bytes to spare.
func AppendText(dst []byte, s string) []byte {
	start := len(dst)
	dst = append(dst, '"')
	var all scan.Class
	for rest := s; rest != ""; {
		dst = slices.Grow(dst, len(rest)+scan.Slack)
		read, written, class := scan.Escape(dst[len(dst):cap(dst)], rest, &escapes)
		if class&scan.Invalid != 0 {
			return AppendString(dst[:start], s)
		}
		dst, rest, all = dst[:len(dst)+written], rest[read:], all|class
		if rest != "" {
			dst, rest = appendEscape(dst, rest[0]), rest[1:]
		}
	}
	if needsQuotes(s, all) {
		return append(dst, '"')
	}
	return append(dst[:start], s...)
}

// needsQuotes is the rule of spec 2.4, for valid UTF-8 of a known class.
func needsQuotes(s string, class scan.Class) bool {
	return class&(scan.Delimiter|scan.Escaped) != 0 || Ambiguous(s) ||
		class&scan.Bracket != 0 && hasArrayHeader(s) || class&scan.Wide != 0 && scan.HasWideSpace(s)
}

// ToValid replaces each byte of s that is not UTF-8 with U+FFFD, as encoding/json does.
func ToValid(s string) string {
	if scan.ValidUTF8(s) {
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

// AppendConstant appends a cell's token as the value of a constant column, where '}' would
// end the declaration.
func AppendConstant(dst []byte, token string) []byte {
	if token[0] != '"' && strings.Contains(token, "}") {
		return AppendQuoted(dst, token)
	}
	return append(dst, token...)
}

func isDigit(c byte) bool { return c-'0' <= 9 }

var keyByte = func() (t [256]bool) {
	for c := range t {
		t[c] = c == '_' || isDigit(byte(c)) || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return t
}()

// BareKeyLen returns the length of the bare key at the start of s (spec 2a.1), or 0.
func BareKeyLen(s string) int {
	if s == "" || isDigit(s[0]) {
		return 0
	}
	n := 0
	for n < len(s) && keyByte[s[n]] {
		n++
	}
	return n
}

// IsBareKey reports whether name can be written as a key without quotes.
func IsBareKey(name string) bool { return name != "" && BareKeyLen(name) == len(name) }

// AppendKey appends name as a key, quoted if it has to be. The name is valid UTF-8.
func AppendKey(dst []byte, name string) []byte {
	if IsBareKey(name) {
		return append(dst, name...)
	}
	return AppendQuoted(dst, name)
}
