package textio

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// readSize is how much a Feed asks of its reader at once, and the least that is worth dropping.
const readSize = 32 << 10

// Feed is a Text that is a window on a stream: whole lines are added at its end, and dropped once
// they have been read. Decoded strings point into the window, so no byte before its End ever
// changes; dropping makes a new one.
type Feed struct {
	Text
	r       io.Reader // nil once it has ended
	config  *config.Config
	window  []byte
	pending []byte       // read, but not yet a whole line
	err     *fault.Error // what comes after the lines in the window
}

// Open reads r as far as the end of the header.
func (f *Feed) Open(r io.Reader, c *config.Config) *fault.Error {
	f.config = c
	if c.Lenient != nil {
		return f.openWhole(r)
	}
	f.r = r
	more, err := f.More()
	if err != nil {
		return err
	}
	if !more {
		f.copy("")
	}
	if err := f.readHeader(); err != nil {
		return Explain(err, f.Padded, c)
	}
	if c.RequireComplete && !c.Salvage {
		return f.CutError(c)
	}
	return nil
}

// openWhole reads all of r, since only its end shows whether it has a single payload.
func (f *Feed) openWhole(r io.Reader) *fault.Error {
	data, err := io.ReadAll(io.LimitReader(r, int64(min(f.config.MaxInput, MaxSize))+1))
	if err != nil {
		return readError(err)
	}
	f.err = f.Text.Open(data, f.config)
	if f.err == nil || f.err.Code != fault.Truncated {
		return f.err
	}
	f.Text = Text{Truncated: true}
	if f.Text.Open(data, f.config) != nil {
		return f.err
	}
	return nil
}

func readError(cause error) *fault.Error {
	err := fault.New(fault.IO, "reading: %w", cause)
	if errors.Is(cause, io.ErrUnexpectedEOF) {
		fault.AsTruncated(err)
	}
	return err
}

// More adds at least one line to the text, and reports whether there was one. It waits for no
// more than that line.
func (f *Feed) More() (bool, *fault.Error) {
	for end := f.End; f.End == end; {
		if f.r == nil {
			return false, f.err
		}
		f.read()
	}
	return true, nil
}

func (f *Feed) read() {
	old := len(f.pending)
	f.pending = slices.Grow(f.pending, readSize/2)
	n, err := readSome(f.r, f.pending[old:min(old+readSize, cap(f.pending))])
	f.pending = f.pending[:old+n]
	if last := bytes.LastIndexByte(f.pending[old:], '\n'); last >= 0 {
		f.add(f.pending[:old+last+1])
		f.pending = slices.Delete(f.pending, 0, old+last+1)
	}
	switch {
	case f.r == nil:
	case len(f.pending) > f.config.MaxLine:
		f.fail(f.config.LineError())
	case err == nil:
	case !errors.Is(err, io.EOF):
		f.fail(readError(err))
	case len(f.pending) == 0:
		f.r = nil
	case f.config.RequireComplete:
		f.fail(unterminated())
	default:
		f.add(f.pending)
		f.r = nil
	}
}

// readSome reads until there is data or an error.
func readSome(r io.Reader, p []byte) (int, error) {
	const patience = 100
	for range patience {
		if n, err := r.Read(p); n > 0 || err != nil {
			return n, err
		}
	}
	return 0, io.ErrNoProgress
}

// fail ends the stream with an error in the line after the window.
func (f *Feed) fail(err *fault.Error) {
	column := max(err.Column, 1)
	f.r, f.err = nil, f.Locate(err, f.End)
	err.Column = column
}

// add appends the lines that stand before the first bad one. Only the last may lack its line feed.
func (f *Feed) add(lines []byte) {
	err := Check(memory.String(lines), f.config)
	if len(f.window)+len(lines) > min(f.config.MaxInput, MaxSize) {
		err, lines = f.config.InputError(), nil
	} else if err != nil {
		good := 0
		for range err.Line - 1 {
			good += bytes.IndexByte(lines[good:], '\n') + 1
		}
		lines = lines[:good]
	}
	if need := len(f.window) + len(lines) + 1 + Padding; need > cap(f.window) {
		f.window = append(make([]byte, 0, need+len(f.window)), f.window...)
	}
	f.window = append(f.window, lines...)
	if len(lines) > 0 && lines[len(lines)-1] != '\n' {
		f.window, f.Unterminated = append(f.window, '\n'), true
	}
	f.show()
	if err != nil {
		f.fail(err)
	}
}

func (f *Feed) show() {
	f.End = len(f.window)
	f.Padded = memory.String(f.window[:f.End+Padding])
}

// Drop removes the lines between two offsets if that is worth copying the rest, and reports
// whether it did. Calls with a from other than 0 must agree on it, until one with 0.
func (f *Feed) Drop(from, to int) bool {
	if f.window == nil || to-from < max(readSize, from) && (from > 0 || f.gapLines == 0) {
		return false
	}
	lines := f.gapLines + strings.Count(f.Padded[from:to], "\n")
	f.gapAt, f.gapLines = from, lines
	if from == 0 {
		f.LinesBefore, f.gapLines = f.LinesBefore+lines, 0
	}
	window := make([]byte, 0, from+f.End-to+2*readSize)
	f.window = append(append(window, f.window[:from]...), f.window[to:]...)
	f.show()
	return true
}
