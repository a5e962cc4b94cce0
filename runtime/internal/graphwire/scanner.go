package graphwire

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scan"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

// maxFields is more than any line has. A Scanner ignores the rest of a longer one.
const maxFields = 8

// Scanner splits the body of a graph payload into lines of fields. Its first error sticks.
type Scanner struct {
	// Fields are those of the current line. There is at least one.
	Fields []string

	in      *source.Text
	stops   scan.Stops
	ascii   bool // the text has nothing outside ASCII that separates
	trailer bool // it has been read
	at, pos int  // the start of the current line and of the next
	err     *fault.Error
	spans   [maxFields]string
}

// NewScanner returns a Scanner that stands before the first line after the header.
func NewScanner(in *source.Text) *Scanner { return new(scannerOf(in, nil)) }

func scannerOf(in *source.Text, stops scan.Stops) Scanner {
	return Scanner{in: in, stops: scan.Mark(stops, in.Padded, in.End, ' '), ascii: separatorsAreASCII(in.Padded[:in.End]), pos: in.Body}
}

// Next moves to the next line that is not blank or a comment, and reports whether there is one.
func (s *Scanner) Next() bool {
	for s.err == nil && s.pos < s.in.End {
		s.at = s.pos
		odd := s.split()
		if len(s.Fields) == 0 || s.Fields[0] == "#" {
			continue
		}
		if odd || !s.ascii {
			s.checkLine()
		}
		if s.trailer {
			s.Fail(fault.MalformedLine, "the payload goes on after its trailer: %s", fault.Excerpt(s.Line()))
		}
		return s.err == nil
	}
	return false
}

// split reads the line at pos into Fields, and reports whether it has anything but words and
// single spaces.
func (s *Scanner) split() (odd bool) {
	src, n, start := s.in.Padded, 0, s.pos
	for i := start; ; i++ {
		i = s.stops.Next(i)
		c := src[i]
		if c != ' ' && c != '\n' {
			odd = true
			if c != '\t' && c != '\r' {
				continue
			}
		}
		if i > start && n < maxFields {
			s.spans[n] = src[start:i]
			n++
		} else {
			odd = true
		}
		start = i + 1
		if c == '\n' {
			s.Fields, s.pos = s.spans[:n], start
			return odd
		}
	}
}

func (s *Scanner) checkLine() {
	switch s.in.Padded[s.at] {
	case '\t':
		s.Fail(fault.TabIndentation, "the line is indented with a tab; the lines of a graph are not indented")
	case ' ':
		s.Fail(fault.InvalidIndent, "the lines of a graph are not indented")
	}
	// The line of a group may hold quoted names, and is checked as it is read.
	if s.AtGroup() {
		return
	}
	for _, field := range s.Fields {
		if !isWord(field) {
			s.Fail(fault.MalformedLine, "%s holds whitespace or a control character", fault.Excerpt(field))
		}
	}
}

// Line returns the current line.
func (s *Scanner) Line() string { return strings.TrimRight(s.in.Padded[s.at:s.pos], " \t\r\n") }

// Err returns the first error, if there was one.
func (s *Scanner) Err() *fault.Error { return s.err }

// Fail records an error in the current line.
func (s *Scanner) Fail(code, format string, args ...any) { s.report(fault.New(code, format, args...)) }

func (s *Scanner) report(err *fault.Error) {
	if s.err != nil || err == nil {
		return
	}
	if s.in.Unterminated && s.pos == s.in.End {
		fault.AsTruncated(err)
	}
	s.err = s.in.Locate(err, s.at)
}

// id reads a field of the form "@N".
func (s *Scanner) id(field string) int {
	digits, ok := strings.CutPrefix(field, "@")
	const limit = min(header.MaxCount, absent)
	if n, small := scalar.SmallUint(trimZeros(digits)); ok && small && n < limit {
		return int(n)
	}
	s.Fail(fault.InvalidSymbolID, "%s is not @ and a number below %d", fault.Excerpt(field), uint64(limit))
	return 0
}

// Symbol reads the first five fields as a node line into sym, and returns its ID. The caller
// checks that there are no more than it expects.
func (s *Scanner) Symbol(sym *Symbol) (id int) {
	id = s.id(s.Fields[0])
	if len(s.Fields) < 5 {
		s.failNodeLine()
		return id
	}
	score, ok := parseScore(s.Fields[3], false)
	if !ok {
		score = s.lenientScore(s.Fields[3])
	}
	sym.Kind, sym.Name, sym.Score, sym.Provenance = Expand(s.Fields[1]), s.Fields[2], score, s.Fields[4]
	return id
}

// lenientScore reads a score that does not have two decimals.
func (s *Scanner) lenientScore(text string) float64 {
	const problem = "the score %s does not have two decimals"
	score, ok := parseScore(text, true)
	switch {
	case !ok:
		s.Fail(fault.InvalidScore, "%s is not a score with two decimals, such as 0.90", fault.Excerpt(text))
	case s.in.Lenient:
		s.in.Repairs.Note(s.at, problem, fault.Excerpt(text))
	default:
		s.report(source.Advise(fault.New(fault.InvalidScore, problem, fault.Excerpt(text))))
	}
	return score
}

func (s *Scanner) failNodeLine() {
	s.Fail(fault.InvalidNodeLine, "a symbol has five fields, @id kind name score provenance, not %s", fault.Excerpt(s.Line()))
}
