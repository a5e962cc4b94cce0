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
var ErrTruncated = errors.New("gcf: input is truncated")

// Error is gcf.Error, which documents the fields. It is declared here for the packages that gcf imports.
type Error struct {
	Code                    string
	Line, Column            int
	Path                    string
	Declared, Actual        int
	Problem, Remedy, Option string
	Truncated               bool
	Err                     error
}

// Option is an argument of New that names what would help, such as "gcf.MaxDepth".
type Option string

// New returns an error of the given category. The format is "problem" or "problem; remedy", and may
// wrap a cause with %w.
func New(code, format string, args ...any) *Error {
	err := fmt.Errorf(format, args...)
	e := &Error{Code: code, Problem: err.Error(), Err: errors.Unwrap(err)}
	if at := strings.LastIndex(format, "; "); at >= 0 {
		// An argument may hold "; " too. The format's own is where the message changes along with it.
		changed, end := fmt.Errorf(format[:at]+","+format[at+1:], args...).Error(), 0
		for end < len(changed) && e.Problem[end] == changed[end] {
			end++
		}
		e.Problem, e.Remedy = e.Problem[:end], strings.TrimPrefix(e.Problem[end:], "; ")
	}
	for _, arg := range args {
		if option, ok := arg.(Option); ok {
			e.Option = string(option)
		}
	}
	return e
}

func (e *Error) Error() string {
	text := "gcf: "
	if e.Line > 0 {
		text += fmt.Sprintf("line %d, column %d: ", e.Line, e.Column)
	}
	if e.Path != "" {
		text += e.Path + ": "
	}
	text += e.Problem
	if e.Remedy != "" {
		text += "; " + e.Remedy
	}
	return text + " (" + e.Code + ")"
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Is reports whether target is ErrTruncated and the input ended early.
func (e *Error) Is(target error) bool { return e.Truncated && target == ErrTruncated }

// AsError returns e as an error, which is nil if e is.
func AsError(e *Error) error {
	if e == nil {
		return nil
	}
	return e
}

// AsTruncated marks e as caused by input that ends early.
func AsTruncated(e *Error) *Error {
	e.Truncated = true
	return e
}

// Undeclared is the declared count of a stream.
const Undeclared = -1

// Counts gives e its two counts.
func Counts(e *Error, declared, actual int) *Error {
	e.Declared, e.Actual = declared, actual
	return e
}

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
	// The name may be in a pooled buffer, and a path of one step would be that very string.
	return prepend(e, strings.Clone(name))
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
// never saw that text, so its position and its being truncated mean nothing to them. e may be nil.
func Detach(e *Error, where string) *Error {
	if e != nil {
		e.Problem = where + ": " + e.Problem
		e.Line, e.Column, e.Truncated = 0, 0, false
	}
	return e
}
