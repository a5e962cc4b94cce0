// Package column is how generated code tells the runtime what a struct's members are to a table.
package column

// Kind is a letter for what a member holds. It is in upper case if the member may be omitted.
type Kind byte

// The kinds.
const (
	Compared  Kind = 's' // a scalar that the survey compares with that of the first row
	Scalar    Kind = 't' // any other scalar, such as the text of a marshaler
	Struct    Kind = 'o' // an object that is surveyed too, and so may become path columns
	List      Kind = 'a' // a list that the survey compares, since the dense profile lets it be a constant
	Container Kind = 'l' // any other container
	Unknown   Kind = 'd' // only the value tells
)

// Optional returns the letter for a member of kind k that may be omitted.
func (k Kind) Optional() Kind { return k &^ ('a' - 'A') }

// A survey has a bit for each member, in words. A struct with more than Most members is not surveyed.
const (
	WordSize = 64
	Words    = 4
	Most     = Words * WordSize
)
