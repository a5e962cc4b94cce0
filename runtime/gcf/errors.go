package gcf

import "github.com/gcfgen/gcfgen/runtime/internal/fault"

// Error describes why a value could not be encoded or a payload could not be decoded. It prints as
//
//	gcf: line 4, column 3: path: problem; remedy (code)
type Error struct {
	// Code is the category, such as [CodeCountMismatch]. Test this, not the text.
	Code string
	// Line and Column locate the fault in the input. They count from 1, Column in characters, and
	// are 0 if there is no input to point into.
	Line, Column int
	// Path names the value at fault, such as "symbols[1].line". It is empty at the root.
	Path string
	// Declared and Actual are the two counts, if items are missing. Declared is -1 for a stream.
	Declared, Actual int
	// Problem says what is wrong, without its place or any advice.
	Problem string
	// Remedy says what to do, in words for a Go programmer. It may be empty.
	Remedy string
	// Option names the option or type that Remedy recommends, such as "gcf.MaxDepth" or
	// "graph.Receiver", so that a program can give its own advice. It is empty if there is none.
	Option string
	// Truncated says that the input ends early or was cut to fit a budget, and makes the error match [ErrTruncated].
	Truncated bool
	// Err is the error of a custom marshaler, a reader or a writer, if one was the cause.
	Err error
}

func init() { fault.Publish = func(e *fault.Error) error { return (*Error)(e) } }

func (e *Error) Error() string { return (*fault.Error)(e).Error() }

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// Is reports whether target is [ErrTruncated] and the input ends early.
func (e *Error) Is(target error) bool { return (*fault.Error)(e).Is(target) }

// ErrTruncated matches, under errors.Is, an error caused by input that ends early, or that a [Budget] has cut.
var ErrTruncated = fault.ErrTruncated
