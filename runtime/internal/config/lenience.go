package config

import (
	"fmt"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// Lenience finds a payload in what surrounds it. Package lenient has that code, which only lenient decoding links.
type Lenience interface {
	Unwrap(input string) (Unwrapped, *fault.Error)
}

// Unwrapped is a payload that has been taken out of its input. Its lines are those of the input, in
// order and without a gap.
type Unwrapped struct {
	Text string
	// LinesBefore is the number of input lines before the first one; -1 if a header was added above the first.
	LinesBefore int
	// ColumnsBefore is the indentation that was taken off the body.
	ColumnsBefore int
	// Fenced says that a closing fence ends the payload, and Unclosed that the input ends inside a fence.
	Fenced, Unclosed bool
	Repairs          []Repair
}

// Repair is gcf.Repair, which documents the fields.
type Repair struct {
	Line    int
	Problem string
}

func (r Repair) String() string { return fmt.Sprintf("line %d: %s", r.Line, r.Problem) }
