// Package source prepares the text of a payload for either profile's parser: it checks the
// encoding and the limits on size, takes a private copy, and reads the header.
package source

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/header"
	"github.com/gcfgen/gcfgen/runtime/internal/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/scan"
)

// Padding is how many bytes may be read past the end of the text.
const Padding = scan.Slack

// maxSize keeps every offset within 32 bits, whatever the configured limit.
const maxSize = math.MaxInt32 - 2*Padding

// Text is a payload that is valid UTF-8, has a header, and ends in a line feed.
type Text struct {
	Header header.Header
	// Padded holds the payload and then Padding more bytes.
	Padded string
	// Body and End are the offsets after the header and after the last line feed.
	Body, End int
	// Unterminated says that the last line feed was not in the input.
	Unterminated bool
	// LinesBefore is the number of input lines before the first one of Padded.
	LinesBefore int
}

// Open checks data and copies it into t.
func (t *Text) Open(data []byte, c *config.Config) *fault.Error {
	if len(data) > min(c.MaxInput, maxSize) {
		return c.InputError()
	}
	if err := Check(scalar.View(data), c); err != nil {
		return err
	}
	buf := make([]byte, len(data)+1+Padding)
	copy(buf, data)
	t.End, t.Unterminated = len(data), len(data) == 0 || data[len(data)-1] != '\n'
	if t.Unterminated {
		buf[t.End] = '\n'
		t.End++
	}
	t.Padded = scalar.View(buf)
	return t.ReadHeader()
}

// ReadHeader parses the first line into Header and sets Body.
func (t *Text) ReadHeader() (err *fault.Error) {
	if strings.HasPrefix(t.Padded, header.GenericLine) {
		t.Header.Profile, t.Body = header.Generic, len(header.GenericLine)
		return nil
	}
	t.Body = strings.IndexByte(t.Padded, '\n') + 1
	line := t.Padded[:t.Body-1]
	if t.Header, err = header.Parse(line); err == nil {
		return nil
	}
	if t.Unterminated && t.Body == t.End && strings.HasPrefix(line+" ", header.Prefix[:min(len(line), len(header.Magic)+1)]) {
		fault.Cut(err)
	}
	err.Line += t.LinesBefore
	return err
}

// Locate points err at an offset of the text.
func (t *Text) Locate(err *fault.Error, offset int) *fault.Error {
	fault.At(err, t.Padded, offset).Line += t.LinesBefore
	return err
}

// Check returns an error if text is not UTF-8 or has a line over the limit.
func Check(text string, c *config.Config) *fault.Error {
	if err := CheckUTF8(text); err != nil {
		return err
	}
	for at := 0; len(text)-at > c.MaxLine; {
		length := strings.LastIndexByte(text[at:at+c.MaxLine+1], '\n')
		if length < 0 {
			return fault.At(c.LineError(), text, at)
		}
		at += length + 1
	}
	return nil
}

// CheckUTF8 returns an error that points at the first byte of text that is not UTF-8.
func CheckUTF8(text string) *fault.Error {
	if scan.ValidUTF8(text) {
		return nil
	}
	at := 0
	for {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		at += size
	}
	err := fault.At(fault.New(fault.InvalidUTF8, "the byte 0x%02X is not UTF-8", text[at]), text, at)
	if !utf8.FullRuneInString(text[at:]) {
		fault.Cut(err)
	}
	return err
}

// IsComment reports whether a line, without its indentation, is a comment (spec section 11).
// The line ends in a line feed. An editor may have trimmed the space from an empty comment.
func IsComment(line string) bool {
	return line[0] == '#' && (line[1] == ' ' || line[1] == '\n' || line[1] == '\r')
}
