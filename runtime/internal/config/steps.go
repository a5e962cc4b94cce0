package config

import (
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
)

// Steps are what may happen to a recorded value before it is printed, in their order. An option sets
// the step that it needs, so a program without that option does not link the step.
type Steps struct {
	// Narrow applies the Selection. Its result is valid until release is called.
	Narrow func(root *record.Level, c *Config) (narrowed *record.Level, release func(), _ *fault.Error)
	// Fit applies the Budget, and prints the result through writer.Print.
	Fit Printing
	// Print takes the place of printer.Payload, to write groups or JSON.
	Print Printing
	// Share does so for the layout with references, unless Print is set.
	Share Printing
}

// Printing appends a payload: head, which is whole lines, and then the value whose top level is root.
type Printing func(dst []byte, head string, root *record.Level, c *Config) ([]byte, *fault.Error)

// Selection says which members are written.
type Selection struct {
	Fields    [][]string // the paths of each call of gcf.Fields
	Without   []string
	DropEmpty bool
}

// Budget says how much of a value is written.
type Budget struct {
	Limited bool // there is a limit, and not just an offset
	Tokens  int
	Count   func([]byte) int // nil for an estimate
	Offset  int
}

// Within returns a copy of c that has b for its budget, if that is the smaller.
func (c *Config) Within(b Budget) *Config {
	both := *c
	if b.Limited && (!c.Budget.Limited || b.Tokens < c.Budget.Tokens) {
		both.Budget.Limited, both.Budget.Tokens, both.Budget.Count = true, b.Tokens, b.Count
	}
	return &both
}
