package graphwire

import (
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// groupSign is the first field of a line that starts a group.
const groupSign = "##"

// Group is a line of the form "## name", "## name [count]" or "## name [count]{a,b}" (spec section 4).
type Group struct {
	// Name is empty if the line has none, or one that is not a bare key.
	Name  string
	count string // digits, ? or nothing
	at    int
}

// AtGroup reports whether the current line starts a group.
func (s *Scanner) AtGroup() bool { return s.Fields[0] == groupSign }

// Group reads the current line as the start of a group. The caller judges its name.
func (s *Scanner) Group() Group {
	g := Group{at: s.at}
	if len(s.Fields) < 2 || !scalar.IsBareKey(s.Fields[1]) {
		return g
	}
	g.Name = s.Fields[1]
	if len(s.Fields) == 2 {
		return g
	}
	_, rest, _ := strings.Cut(s.Line(), g.Name)
	rest = strings.TrimLeft(rest, " \t\r")
	inside, opened := strings.CutPrefix(rest, "[")
	count, declaration, closed := strings.Cut(inside, "]")
	if _, ok := header.Count(count); !opened || !closed || !ok && count != "?" {
		s.Fail(fault.InvalidCount, "%s is not a count: digits without a leading zero, or ?, in brackets", fault.Excerpt(rest))
	}
	// The names mean nothing, since a graph's fields are positional.
	if declaration != "" && (declaration[0] != '{' || !strings.HasSuffix(declaration, "}")) {
		s.Fail(fault.MalformedLine, "%s stands after the count of a group, where only field names such as {a,b} may", fault.Excerpt(declaration))
	}
	g.count = count
	return g
}

// CheckCount compares the count that g declares, if it does, with the items that followed it. last says that
// nothing follows those, so that too few mean truncated input.
func (s *Scanner) CheckCount(g Group, actual int, item string, last bool) {
	declared := trimZeros(g.count)
	if n, ok := header.Count(declared); ok && n != actual && s.err == nil {
		err, short := header.CountError(declared, actual, item), last && !s.trailer && actual < n
		if s.in.WrongCounts && (!short || !s.in.SeemsCut) {
			s.in.Repairs.Note(g.at, "%s", err.Problem)
			return
		}
		s.err = s.in.Locate(err, g.at)
		if short {
			fault.AsTruncated(s.err)
		}
	}
}

// Trailer reads the current line as the summary, which must be the last.
func (s *Scanner) Trailer() header.Fields {
	fields, err := header.ParseTrailer(s.Line())
	s.report(err)
	s.trailer = true
	return fields
}

// trimZeros drops the zeros that a number may start with in a graph, unlike in JSON (spec section 4).
func trimZeros(text string) string {
	for len(text) > 1 && text[0] == '0' && isDigit(text[1]) {
		text = text[1:]
	}
	return text
}

// Natural reads digits exactly. A budget, unlike a number of lines, may well be math.MaxInt.
func Natural(text string) (int, bool) {
	n, err := strconv.Atoi(text)
	return n, err == nil && isDigit(text[0])
}

// HeaderCount returns a count of the header, or fallback if it is not there. It is called before Next.
func (s *Scanner) HeaderCount(key string, fallback int) int {
	text, present := s.in.Header.Get(key)
	n, ok := Natural(text)
	if ok {
		return n
	}
	if present {
		s.Fail(fault.MalformedHeaderField, "%s=%s is not a count", key, fault.Excerpt(text))
	}
	return fallback
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
