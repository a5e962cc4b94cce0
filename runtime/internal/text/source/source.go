// Package source prepares the text of a payload for either profile's parser: it checks the
// encoding and the limits on size, takes a private copy, and reads the header.
package source

import (
	"math"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scan"
)

// Padding is how many bytes may be read past the end of the text.
const Padding = scan.Slack

// MaxSize keeps every offset within 32 bits, whatever the configured limit.
const MaxSize = math.MaxInt32 - 2*Padding - len(header.GenericLine)

// Text is a payload that is valid UTF-8, has a header, and ends in a line feed.
type Text struct {
	Header header.Header
	// Padded holds the payload and then Padding more bytes, which are zero.
	Padded string
	// Body and End are the offsets after the header and after the last line feed.
	Body, End int
	// Unterminated says that the last line feed was not in the input.
	Unterminated bool
	// Truncated says that the input is known to end early. Tail is then what it has of one more line.
	Truncated bool
	Tail      string
	Lenient   bool
	// Fenced says that a closing fence shows where the payload ends.
	Fenced bool
	// WrongCounts says that a count may be wrong. One that is short at the end of a text that SeemsCut still may not.
	WrongCounts, SeemsCut bool
	// Repairs takes what lenient readers accept. It may be nil.
	Repairs *Log
	Origin
}

// Open checks data and copies it into t.
func (t *Text) Open(data []byte, c *config.Config) *fault.Error {
	text, unclosed := rawmem.String(data), false
	if c.Lenient != nil && c.Repairs != nil {
		*c.Repairs = nil
	}
	if len(text) > min(c.MaxInput, MaxSize) {
		return c.InputError()
	}
	if c.Lenient != nil {
		m, err := c.Lenient.Unwrap(text)
		if err != nil {
			return err
		}
		t.Fenced, unclosed = m.Fenced, m.Unclosed
		text, t.Origin = m.Text, Origin{LinesBefore: m.LinesBefore, columnsBefore: m.ColumnsBefore}
		if c.Repairs != nil {
			*c.Repairs = m.Repairs
		}
	}
	if t.Truncated {
		whole := strings.LastIndexByte(text, '\n') + 1
		text, t.Tail = text[:whole], strings.Clone(text[whole:])
	}
	if err := Check(text, c); err != nil {
		return t.shift(err)
	}
	t.copy(text)
	if err := t.readHeader(); err != nil {
		return Explain(err, text, c)
	}
	if c.Lenient != nil {
		t.Lenient, t.Repairs = true, newLog(c.Repairs, t.Padded, t.LinesBefore)
		t.WrongCounts, t.SeemsCut = c.WrongCounts, t.Truncated || t.Unterminated || c.RequireComplete && !t.Fenced
	}
	switch {
	case t.Truncated && t.Header.Profile != header.Graph && strings.TrimSpace(t.Padded[t.Body:t.End]) == "":
		// A header alone would pass for an empty object, whatever the root was.
		return t.Locate(fault.AsTruncated(fault.New(fault.Truncated, "the input ends before the first line after the header is complete")), t.End-1)
	case unclosed && !t.Truncated:
		return t.Locate(fault.AsTruncated(fault.New(fault.Truncated, "the input ends before its fence is closed; close it on a line of its own")), t.End-1)
	case !c.RequireComplete || t.Truncated:
	case t.Unterminated:
		return t.Locate(unterminated(), t.End-1)
	default:
		return t.CutError(c)
	}
	return nil
}

func unterminated() *fault.Error {
	return fault.AsTruncated(fault.New(fault.Truncated, "the last line has no line feed, so it may be truncated"))
}

func (t *Text) copy(text string) {
	buf := make([]byte, len(text)+1+Padding)
	copy(buf, text)
	t.End, t.Unterminated = len(text), !strings.HasSuffix(text, "\n")
	if t.Unterminated {
		buf[t.End] = '\n'
		t.End++
	}
	t.Padded = rawmem.String(buf)
}

// readHeader parses the first line into Header and sets Body.
func (t *Text) readHeader() (err *fault.Error) {
	switch {
	case strings.HasPrefix(t.Padded, header.GenericLine):
		t.Header.Profile, t.Body = header.Generic, len(header.GenericLine)
		return nil
	case strings.HasPrefix(t.Padded, header.DenseLine):
		t.Header.Profile, t.Body = header.Dense, len(header.DenseLine)
		return nil
	}
	t.Body = strings.IndexByte(t.Padded, '\n') + 1
	line := t.Padded[:t.Body-1]
	t.Header, err = header.Parse(line)
	if err == nil {
		return nil
	}
	if t.Unterminated && t.Body == t.End && strings.HasPrefix(line+" ", header.Prefix[:min(len(line), len(header.Magic)+1)]) {
		fault.AsTruncated(err)
	}
	return t.shift(err)
}

// Locate points err at an offset of the text.
func (t *Text) Locate(err *fault.Error, offset int) *fault.Error {
	return t.Place(err, t.Padded, offset)
}

// Explain recommends lenient decoding if a strict call finds no header at the start of text.
func Explain(err *fault.Error, text string, c *config.Config) *fault.Error {
	switch {
	case c.Lenient != nil || err.Truncated || err.Code != fault.MissingHeader && err.Code != fault.MissingProfile:
	case strings.HasPrefix(text, "\uFEFF"): // which an excerpt would not show
		Advise(err).Problem = "the input starts with a byte order mark"
	case err.Remedy == "":
		Advise(err).Remedy = "lenient decoding (gcf.Lenient, or -lenient) may accept that"
	}
	return err
}

// Origin leads from a text back to the input that it is a part of.
type Origin struct {
	// LinesBefore is the number of input lines before the first one of the text.
	LinesBefore int

	columnsBefore   int // the indentation that the lines of the body have lost
	gapAt, gapLines int // a stream has dropped that many lines before that offset
}

// Place points err at the place in the input of an offset of text.
func (o *Origin) Place(err *fault.Error, text string, offset int) *fault.Error {
	err = o.shift(fault.At(err, text, offset))
	if offset >= o.gapAt {
		err.Line += o.gapLines
	}
	return err
}

// shift moves err from its line and column in the text to those in the input.
func (o *Origin) shift(err *fault.Error) *fault.Error {
	if err.Line > 1 {
		err.Column += o.columnsBefore
	}
	err.Line = max(err.Line+o.LinesBefore, 1)
	return err
}

// CutError returns the error for a payload that a budget has cut, unless c allows that. Open returns it
// under RequireComplete. Otherwise a reader of the generic profile does, after it has decoded what is there.
func (t *Text) CutError(c *config.Config) *fault.Error {
	if cut, isCut := t.Header.Cut(); isCut && !c.AllowCut {
		return t.Locate(cut.Refusal(), 0)
	}
	return nil
}
