// Package textio is the text of a payload on its way in and out, for either profile. A [Text] is input whose
// encoding and size have been checked and whose header has been read, in a private copy. A [Feed] is the same for
// input that arrives in pieces, and sink.go has the output of a stream.
package textio

import (
	"math"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Padding is how many bytes may be read past the end of the text.
const Padding = scalar.Slack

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
	text, unclosed := memory.String(data), false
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
	t.Padded = memory.String(buf)
}
