// Package jsonbridge feeds JSON text to the writer, and prints parsed GCF as JSON. Strings and
// numbers have the same grammar in both formats, so it only adds JSON's structure.
package jsonbridge

import (
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scan"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

// Write writes the JSON value in data. If that makes w fail, it returns the offset in data where
// it stopped.
func Write(w *writer.Writer, data []byte) (offset int) {
	s := scanner{w: w, src: rawmem.String(data)}
	if err := source.CheckUTF8(s.src); err != nil {
		writer.Fail(w, err)
		return 0
	}
	if strings.HasPrefix(s.src, "\uFEFF") {
		writer.Fail(w, fault.New(fault.InvalidJSON, "the JSON starts with a byte order mark; remove it"))
		return 0
	}
	s.value()
	if s.ok() && s.next() != endOfInput {
		writer.FailLast(w, s.mismatch("the end of the input"))
	}
	return s.pos
}

const endOfInput = -1

// scanner stops at the writer's first error, with pos at the token that caused it.
type scanner struct {
	w   *writer.Writer
	src string
	pos int
}

func (s *scanner) ok() bool { return writer.Err(s.w) == nil }

// next moves past whitespace and returns the byte there.
func (s *scanner) next() int {
	for ; s.pos < len(s.src); s.pos++ {
		if c := s.src[s.pos]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return int(c)
		}
	}
	return endOfInput
}

// accept moves past c if it comes next.
func (s *scanner) accept(c int) bool {
	if s.next() != c {
		return false
	}
	s.pos++
	return true
}

func (s *scanner) unexpected(want string) { writer.Fail(s.w, s.mismatch(want)) }

func (s *scanner) mismatch(want string) *fault.Error {
	if s.next() == endOfInput {
		return fault.AsTruncated(fault.New(fault.InvalidJSON, "the JSON ends where %s is expected", want))
	}
	r, _ := utf8.DecodeRuneInString(s.src[s.pos:])
	return fault.New(fault.InvalidJSON, "the JSON has %q where %s is expected", r, want)
}

func (s *scanner) value() {
	switch s.next() {
	case '"':
		if body, escaped := s.quoted(); escaped {
			writer.Unescaped(s.w, body)
		} else if s.ok() {
			s.w.String(body)
		}
	case '{':
		if writer.BeginMembers(s.w) {
			for more := s.open('}'); more; more = s.more('}') {
				s.member()
			}
			writer.EndMembers(s.w)
		}
	case '[':
		if s.w.Array() {
			for more := s.open(']'); more; more = s.more(']') {
				s.value()
			}
			s.w.End()
		}
	default:
		s.literal()
	}
}

func (s *scanner) literal() {
	rest := s.src[s.pos:]
	n, _ := scalar.NumberLen(rest)
	switch {
	case n > 0:
		writer.NumberToken(s.w, rest[:n])
		if s.ok() {
			s.pos += n
		}
	case strings.HasPrefix(rest, scalar.True):
		s.w.Bool(true)
		s.pos += len(scalar.True)
	case strings.HasPrefix(rest, scalar.False):
		s.w.Bool(false)
		s.pos += len(scalar.False)
	case strings.HasPrefix(rest, "null"):
		s.w.Null()
		s.pos += len("null")
	default:
		s.unexpected("a value")
	}
}

// quoted reads a string, and returns what stands between its quotes.
func (s *scanner) quoted() (body string, escaped bool) {
	// Most strings end at the first byte that would need an escape.
	rest := s.src[s.pos+1:]
	if n := scan.UnescapedLen(rest); n < len(rest) && rest[n] == '"' {
		s.pos += n + len(`""`)
		return rest[:n], false
	}
	n, escaped, err := scalar.ScanQuoted(s.src[s.pos:], false)
	s.pos += n
	if err != nil {
		writer.Fail(s.w, err)
		return "", false
	}
	return s.src[s.pos-n+1 : s.pos-1], escaped
}

// open moves past an opening bracket, and reports whether anything stands before the closing one.
func (s *scanner) open(closing int) bool {
	s.pos++
	return !s.accept(closing)
}

// more moves past the comma after a member or an element, or past the closing bracket.
func (s *scanner) more(closing int) bool {
	switch {
	case !s.ok():
	case s.accept(','):
		return true
	case !s.accept(closing):
		s.unexpected("a comma or " + string(rune(closing)))
	}
	return false
}

func (s *scanner) member() {
	if s.next() != '"' {
		s.unexpected("a key in double quotes")
		return
	}
	key, escaped := s.quoted()
	if escaped {
		key = rawmem.String(scalar.AppendUnescaped(writer.Borrow[byte](s.w, len(key))[:0], key))
	}
	writer.Key(s.w, key)
	switch {
	case !s.ok():
	case s.accept(':'):
		s.value()
	default:
		s.unexpected("a colon")
	}
}
