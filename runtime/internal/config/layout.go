package config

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

// Style is the choices of layout that a caller has.
type Style struct {
	Layout    Layout
	Spec35    bool // no constant columns
	NoFlatten bool // no path columns
	RootLines bool // a root object is never an inline value
	// Example is for a payload that a model is to imitate. It has no keyed tables, which would show a struct as
	// if its names were free. Nor has it inline or shared schemas, since a model that sees ".items [2]" in a
	// second row also leaves out the columns where none were declared. A dense one has no attachments at all.
	Example bool
}
