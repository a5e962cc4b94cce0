// Package fault defines the one error type of the runtime and its categories.
package fault

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ErrTruncated matches, under errors.Is, an error caused by input that ends early.
var ErrTruncated = errors.New("gcf: input is cut off")

// Error describes why a value could not be encoded or a payload could not be decoded.
type Error struct {
	// Code is the category, such as "count_mismatch".
	Code string
	// Line and Column locate the fault in the input. They count from 1, Column in
	// characters, and are 0 when there is no input to point into.
	Line, Column int
	// Path names the value at fault, such as "symbols[1].line". It is empty at the root.
	Path string
	// Declared and Actual are the two counts, if the fault is that items are missing. Declared
	// is -1 for a stream, which declares none.
	Declared, Actual int

	message   string
	cause     error
	truncated bool
}

// New returns an error of the given category. The format may wrap a cause with %w.
func New(code, format string, args ...any) *Error {
	err := fmt.Errorf(format, args...)
	return &Error{Code: code, message: err.Error(), cause: errors.Unwrap(err)}
}

func (e *Error) Error() string {
	var b strings.Builder
	b.WriteString("gcf: ")
	if e.Line > 0 {
		fmt.Fprintf(&b, "line %d, column %d: ", e.Line, e.Column)
	}
	if e.Path != "" {
		b.WriteString(e.Path + ": ")
	}
	b.WriteString(e.message + " (" + e.Code + ")")
	return b.String()
}

// Unwrap returns the error of a custom marshaler, reader or writer, if one was the cause.
func (e *Error) Unwrap() error { return e.cause }

// Is reports whether target is ErrTruncated and the input ended early.
func (e *Error) Is(target error) bool { return e.truncated && target == ErrTruncated }

// AsError keeps a nil pointer from becoming an error that is not nil.
func AsError(e *Error) error {
	if e == nil {
		return nil
	}
	return e
}

// AsTruncated marks e as caused by input that ends early.
func AsTruncated(e *Error) *Error {
	e.truncated = true
	return e
}

// Undeclared is the declared count of a stream.
const Undeclared = -1

// Counts gives e its two counts.
func Counts(e *Error, declared, actual int) *Error {
	e.Declared, e.Actual = declared, actual
	return e
}

// Advise adds to the end of the message of e.
func Advise(e *Error, advice string) *Error {
	e.message += advice
	return e
}

// Reword replaces the message of e.
func Reword(e *Error, message string) { e.message = message }

// At sets the line and column of e from a byte offset into src.
func At(e *Error, src string, offset int) *Error {
	before := src[:min(offset, len(src))]
	e.Line = strings.Count(before, "\n") + 1
	e.Column = utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return e
}

// maxPath bounds a path, which for a cyclic value would repeat up to the depth limit.
const maxPath = 200

// InField puts a member name in front of the path of e. Paths are built from the inside out.
func InField(e *Error, name string) *Error {
	if name == "" || len(name) > maxExcerpt || strings.ContainsAny(name, ".[]\" \t\r\n") {
		return prepend(e, "["+Excerpt(name)+"]")
	}
	return prepend(e, name)
}

// InElement puts an array index in front of the path of e.
func InElement(e *Error, index int) *Error {
	return prepend(e, "["+strconv.Itoa(index)+"]")
}

func prepend(e *Error, step string) *Error {
	if e.Path != "" && e.Path[0] != '[' {
		step += "."
	}
	e.Path = step + e.Path
	if len(e.Path) > maxPath {
		e.Path = strings.ToValidUTF8(e.Path[:maxPath-len("…")], "") + "…"
	}
	return e
}

// maxExcerpt leaves a pack root whole.
const maxExcerpt = 72

// Excerpt quotes the start of s for use in a message.
func Excerpt(s string) string {
	if len(s) > maxExcerpt {
		return strconv.Quote(strings.ToValidUTF8(s[:maxExcerpt], "")) + "…"
	}
	return strconv.Quote(s)
}

// Detach turns an error about some text into one about the value that produced it: the caller
// never saw that text, so its position and its being cut off mean nothing to them.
func Detach(e *Error, where string) {
	e.message = where + ": " + e.message
	e.Line, e.Column, e.truncated = 0, 0, false
}
