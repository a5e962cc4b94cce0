package plan

import (
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Layout is the one setting that the options of these names in package gcf change.
type Layout uint8

// The layouts. Each has the alternatives of the one before it, and more.
const (
	Canonical Layout = iota
	Compact
	Dense
	References
)

// IsDense reports whether the layout writes the dense profile.
func (l Layout) IsDense() bool { return l >= Dense }

// Profile returns the name of the profile that the layout writes.
func (l Layout) Profile() string {
	if l.IsDense() {
		return header.Dense
	}
	return header.Generic
}

// HeaderLine returns the first line of a payload that has no other field than the profile.
func (l Layout) HeaderLine() string {
	if l.IsDense() {
		return header.DenseLine
	}
	return header.GenericLine
}

// Context returns that of a token outside inline values.
func (l Layout) Context() scalar.Context {
	if l.IsDense() {
		return scalar.Dense
	}
	return scalar.Generic
}

// Options are the choices of layout that a caller has.
type Options struct {
	Layout    Layout
	Spec35    bool // no constant columns
	NoFlatten bool // no path columns
	RootLines bool // a root object is never an inline value
	// Example is for a payload that a model is to imitate. It has no keyed tables, which would show a struct as
	// if its names were free. Nor has it inline or shared schemas, since a model that sees ".items [2]" in a
	// second row also leaves out the columns where none were declared. A dense one has no attachments at all.
	Example bool
}
