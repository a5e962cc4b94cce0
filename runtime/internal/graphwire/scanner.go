package graphwire

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Scanner splits the body of a graph payload into lines of fields. Its first error sticks.
type Scanner struct {
	// Fields are those of the current line. There is at least one.
	Fields []string

	in      *textio.Text
	trailer bool // it has been read
	at, pos int  // the start of the current line and of the next
	err     *fault.Error
	room    [8]string // for more fields than any line has; the rest of a longer one is ignored
}

// NewScanner returns a Scanner that stands before the first line after the header.
func NewScanner(in *textio.Text) *Scanner { return &Scanner{in: in, pos: in.Body} }

// Next moves to the next line that is not blank or a comment, and reports whether there is one.
func (s *Scanner) Next() bool {
	for s.err == nil && s.pos < s.in.End {
		line, _, _ := strings.Cut(s.in.Padded[s.pos:s.in.End], "\n")
		s.at, s.pos, s.Fields = s.pos, s.pos+len(line)+1, s.room[:0]
		for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' }) {
			if len(s.Fields) < len(s.room) {
				s.Fields = append(s.Fields, field)
			}
		}
		if len(s.Fields) == 0 || s.Fields[0] == "#" {
			continue
		}
		s.checkLine()
		return s.err == nil
	}
	return false
}

func (s *Scanner) checkLine() {
	switch first := s.in.Padded[s.at]; {
	case first == '\t':
		s.Fail(fault.TabIndentation, "the line is indented with a tab; the lines of a graph are not indented")
	case first == ' ':
		s.Fail(fault.InvalidIndent, "the lines of a graph are not indented")
	// The line of a group may hold quoted names, and is checked as it is read.
	case !s.AtGroup() && slices.ContainsFunc(s.Fields, func(field string) bool { return !isWord(field) }):
		s.Fail(fault.MalformedLine, "a field of %s holds whitespace or a control character", fault.Excerpt(s.Line()))
	case s.trailer:
		s.Fail(fault.MalformedLine, "the payload goes on after its trailer: %s", fault.Excerpt(s.Line()))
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

// Symbol reads the first five fields as a node line, apart from the value of its ID. The caller has counted them.
func (s *Scanner) Symbol(distance int) Symbol {
	s.id(s.Fields[0])
	return Symbol{Kind: Expand(s.Fields[1]), Name: s.Fields[2], Score: s.score(s.Fields[3]), Provenance: s.Fields[4], Distance: distance}
}

// score reads a score, which must have two decimals unless the input is read leniently.
func (s *Scanner) score(text string) float64 {
	const problem = "the score %s does not have two decimals"
	score, err := strconv.ParseFloat(text, 64)
	_, decimals, _ := strings.Cut(text, ".")
	switch {
	case err != nil || !scalar.IsNumber(trimZeros(strings.TrimPrefix(text, "-"))):
		s.Fail(fault.InvalidScore, "%s is not a score with two decimals, such as 0.90", fault.Excerpt(text))
	case len(decimals) == 2:
		// The strict form. An exponent would take a third character.
	case s.in.Lenient:
		s.in.Repairs.Note(s.at, problem, fault.Excerpt(text))
	default:
		s.report(textio.Advise(fault.New(fault.InvalidScore, problem, fault.Excerpt(text))))
	}
	// Adding zero turns -0.00 into the 0 that is written back as 0.00.
	return score + 0
}
