package scalar

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// The short escapes, and what they stand for. JSON has the same ones.
const (
	escapeLetters = `"\bfnrt/`
	escapeValues  = "\"\\\b\f\n\r\t/"
)

// Unescapes gives the value for each letter, or 0 for none.
var Unescapes = byteMap(escapeLetters, escapeValues)

var escapes = byteMap(escapeValues, escapeLetters)

func byteMap(from, to string) (t [256]byte) {
	for i := range len(from) {
		t[from[i]] = to[i]
	}
	return t
}

// AppendQuoted appends s, which is valid UTF-8, as a quoted string (spec 2.2).
func AppendQuoted(dst []byte, s string) []byte {
	dst = append(dst, '"')
	for i := UnescapedLen(s); i < len(s); i = UnescapedLen(s) {
		dst, s = appendEscape(append(dst, s[:i]...), s[i]), s[i+1:]
	}
	return append(append(dst, s...), '"')
}

func appendEscape(dst []byte, c byte) []byte {
	const hex = "0123456789abcdef"
	if letter := escapes[c]; letter != 0 {
		return append(dst, '\\', letter)
	}
	return append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
}

// ScanQuoted checks the quoted string at the start of s. It returns the length with both quotes
// and whether there are escapes; on a fault, the offset of the fault. A literal tab is data
// (spec 4.2), which JSON does not allow.
func ScanQuoted(s string, allowTab bool) (n int, escaped bool, err *fault.Error) {
	for n = 1; ; {
		n += UnescapedLen(s[n:])
		switch {
		case n == len(s) || s[n] == '\n' || strings.HasPrefix(s[n:], "\r\n"):
			return 0, false, fault.New(fault.UnterminatedQuote, `the string has no closing quote; end it on the same line, and write a line break as \n`)
		case s[n] == '"':
			return n + 1, escaped, nil
		case s[n] == '\\':
			_, size, err := unescape(s[n:])
			if err != nil {
				return n, false, err
			}
			n, escaped = n+size, true
		case s[n] == '\t' && allowTab:
			n++
		default:
			return n, false, fault.New(fault.InvalidEscape, "the control character %U must be escaped", s[n])
		}
	}
}

// AppendUnescaped appends the text of body, the inside of a string that ScanQuoted accepted.
func AppendUnescaped(dst []byte, body string) []byte {
	for {
		i := strings.IndexByte(body, '\\')
		if i < 0 {
			return append(dst, body...)
		}
		if value := Unescapes[body[i+1]]; value != 0 {
			dst, body = append(append(dst, body[:i]...), value), body[i+2:]
			continue
		}
		r, size, _ := unescape(body[i:])
		dst = utf8.AppendRune(append(dst, body[:i]...), r)
		body = body[i+size:]
	}
}

// Unescape returns the text of body, the inside of a string that ScanQuoted accepted.
func Unescape(body string) string {
	return memory.String(AppendUnescaped(make([]byte, 0, len(body)), body))
}

// unescape reads the escape sequence at the start of s.
func unescape(s string) (r rune, size int, err *fault.Error) {
	if len(s) > 1 && Unescapes[s[1]] != 0 {
		return rune(Unescapes[s[1]]), 2, nil
	}
	const unitLen = len(`\u0000`)
	r, ok := codeUnit(s)
	if !ok {
		sequence, _, _ := strings.Cut(s[:min(len(s), 2)], "\n")
		return 0, 0, fault.New(fault.InvalidEscape, "%s does not start a valid escape; write a backslash as \\\\", ToValid(sequence))
	}
	if !utf16.IsSurrogate(r) {
		return r, unitLen, nil
	}
	low, _ := codeUnit(s[unitLen:])
	r = utf16.DecodeRune(r, low)
	if r == utf8.RuneError {
		return 0, 0, fault.New(fault.InvalidSurrogate, "%s is half of a surrogate pair", s[:unitLen])
	}
	return r, 2 * unitLen, nil
}

func codeUnit(s string) (rune, bool) {
	if len(s) < 6 || s[:2] != `\u` {
		return 0, false
	}
	unit, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(unit), err == nil
}
