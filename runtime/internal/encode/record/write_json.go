package record

import (
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Strings and numbers have the same grammar in JSON and in GCF, so this file adds only JSON's structure.

// WriteJSON writes the JSON value in data. If that makes w fail, it returns the offset in data where
// it stopped.
func WriteJSON(w *Writer, data []byte) (offset int) {
	s := jsonScanner{w: w, src: memory.String(data)}
	if err := textio.CheckUTF8(s.src); err != nil {
		Fail(w, err)
		return 0
	}
	if strings.HasPrefix(s.src, "\uFEFF") {
		Fail(w, fault.New(fault.InvalidJSON, "the JSON starts with a byte order mark; remove it"))
		return 0
	}
	s.value()
	if s.ok() && s.next() != endOfInput {
		w.failAt(1, s.mismatch("the end of the input"))
	}
	return s.pos
}

const endOfInput = -1

// jsonScanner stops at the writer's first error, with pos at the token that caused it.
type jsonScanner struct {
	w   *Writer
	src string
	pos int
}

func (s *jsonScanner) ok() bool { return Err(s.w) == nil }

// next moves past whitespace and returns the byte there.
func (s *jsonScanner) next() int {
	for ; s.pos < len(s.src); s.pos++ {
		if c := s.src[s.pos]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return int(c)
		}
	}
	return endOfInput
}

// accept moves past c if it comes next.
func (s *jsonScanner) accept(c int) bool {
	if s.next() != c {
		return false
	}
	s.pos++
	return true
}

func (s *jsonScanner) unexpected(want string) { Fail(s.w, s.mismatch(want)) }

func (s *jsonScanner) mismatch(want string) *fault.Error {
	if s.next() == endOfInput {
		return fault.AsTruncated(fault.New(fault.InvalidJSON, "the JSON ends where %s is expected", want))
	}
	r, _ := utf8.DecodeRuneInString(s.src[s.pos:])
	return fault.New(fault.InvalidJSON, "the JSON has %q where %s is expected", r, want)
}

func (s *jsonScanner) value() {
	switch s.next() {
	case '"':
		if body, escaped := s.quoted(); escaped {
			s.w.scratch.text = scalar.AppendUnescaped(s.w.scratch.text[:0], body)
			s.w.String(memory.String(s.w.scratch.text))
		} else if s.ok() {
			s.w.String(body)
		}
	case '{':
		if BeginMembers(s.w) {
			for more := s.open('}'); more; more = s.more('}') {
				s.member()
			}
			EndMembers(s.w)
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

func (s *jsonScanner) literal() {
	rest := s.src[s.pos:]
	n, _ := scalar.NumberLen(rest)
	switch {
	case n > 0:
		s.w.numberToken(rest[:n])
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
func (s *jsonScanner) quoted() (body string, escaped bool) {
	// Most strings end at the first byte that would need an escape.
	rest := s.src[s.pos+1:]
	if n := scalar.UnescapedLen(rest); n < len(rest) && rest[n] == '"' {
		s.pos += n + len(`""`)
		return rest[:n], false
	}
	n, escaped, err := scalar.ScanQuoted(s.src[s.pos:], false)
	s.pos += n
	if err != nil {
		Fail(s.w, err)
		return "", false
	}
	return s.src[s.pos-n+1 : s.pos-1], escaped
}

// open moves past an opening bracket, and reports whether anything stands before the closing one.
func (s *jsonScanner) open(closing int) bool {
	s.pos++
	return !s.accept(closing)
}

// more moves past the comma after a member or an element, or past the closing bracket.
func (s *jsonScanner) more(closing int) bool {
	switch {
	case !s.ok():
	case s.accept(','):
		return true
	case !s.accept(closing):
		s.unexpected("a comma or " + string(rune(closing)))
	}
	return false
}

func (s *jsonScanner) member() {
	if s.next() != '"' {
		s.unexpected("a key in double quotes")
		return
	}
	key, escaped := s.quoted()
	if escaped {
		key = memory.String(scalar.AppendUnescaped(Borrow[byte](s.w, len(key))[:0], key))
	}
	Key(s.w, key)
	switch {
	case !s.ok():
	case s.accept(':'):
		s.value()
	default:
		s.unexpected("a colon")
	}
}
