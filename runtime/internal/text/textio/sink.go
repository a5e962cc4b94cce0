package textio

import (
	"bufio"
	"io"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// The output of a stream is a buffer whose errors stick, and which ends in a trailer.

const bufferSize = 32 << 10

// Sink passes text on to an io.Writer. The zero Sink refuses every call.
type Sink struct {
	w      *bufio.Writer
	err    *fault.Error
	closed bool
}

// New returns a Sink that starts with the given lines. If err is not nil it writes nothing, and
// every call returns err.
func New(w io.Writer, start []byte, err *fault.Error) Sink {
	if w == nil && err == nil {
		err = fault.New(fault.UnsupportedValue, "the io.Writer of the stream is nil")
	}
	s := Sink{w: bufio.NewWriterSize(w, bufferSize), err: err}
	s.err = s.Write(start)
	return s
}

// Check returns the reason why no more can be written, if there is one.
func (s *Sink) Check() *fault.Error {
	if s.sound() && s.closed {
		return fault.New(fault.UnsupportedValue, "the stream is closed")
	}
	return s.err
}

// Room returns an empty slice to append the argument of the next Write to. Check comes first.
func (s *Sink) Room() []byte {
	// A line that outgrows the room is an allocation, so the buffer is passed on before it is full.
	if s.err == nil && s.w.Available() < bufferSize/16 {
		s.fail(s.w.Flush())
	}
	return s.w.AvailableBuffer()
}

// Write buffers text.
func (s *Sink) Write(text []byte) *fault.Error {
	if s.sound() {
		_, err := s.w.Write(text)
		s.fail(err)
	}
	return s.err
}

// Flush passes on what has been written.
func (s *Sink) Flush() *fault.Error {
	if s.sound() {
		s.fail(s.w.Flush())
	}
	return s.err
}

// Close writes the trailer, unless it has been called before, and flushes.
func (s *Sink) Close(trailer []byte) *fault.Error {
	if !s.closed {
		s.closed, s.err = true, s.Write(trailer)
	}
	return s.Flush()
}

// sound reports whether no error has stuck.
func (s *Sink) sound() bool {
	if s.w == nil {
		s.err = fault.New(fault.UnsupportedValue, "the writer is a zero value; make it with gcf.NewTableWriter or graph.NewWriter")
	}
	return s.err == nil
}

func (s *Sink) fail(err error) {
	if err != nil {
		s.err = fault.New(fault.IO, "cannot write the stream: %w", err)
	}
}
