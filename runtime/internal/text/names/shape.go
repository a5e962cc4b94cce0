// Package names describes the member names of objects, and finds names in lists of them. It also
// has the names of a graph's groups.
package names

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/internal/fields"
)

// Shape lists the members of an object in order. It must not change once it is in use. JSON input
// makes one for each distinct list of keys, so what only a struct has is in Struct.
type Shape struct {
	// Names are the member names. They are distinct.
	Names []string
	// Key is the name of the member that is tagged as the key, if one is.
	Key string

	spelling atomic.Pointer[Spelling]
	spare    *Spelling // memory for it, in a shape that is reused
}

// Struct describes the members of a Go struct to a generated encoder and to the reader. Generated code
// declares it as static data.
type Struct struct {
	// Names and Key are those of its Shape.
	Names []string
	Key   string
	// Required lists the members that a payload must have.
	Required []fields.Requirement
	// AnyCase is the result of fields.AnyCase, which for generated code is nil.
	AnyCase []int
	// HasRest says that the caller takes the members that are not among the Names in a pass of its own.
	HasRest bool
	// Kinds has a column.Kind for each member, if generated code encodes the struct.
	Kinds string

	members atomic.Pointer[Members]
}

// Find returns the number of the member that a name in a payload means, or -1. As in encoding/json,
// that is the member of this very name, or else the first whose name differs only in case.
func Find(s *Struct, name string) int {
	if i := slices.Index(s.Names, name); i >= 0 {
		return i
	}
	return FindAnyCase(s, name)
}

// FindAnyCase is Find for a name that no member has as it stands.
func FindAnyCase(s *Struct, name string) int {
	if s.AnyCase == nil {
		return slices.IndexFunc(s.Names, func(member string) bool { return strings.EqualFold(member, name) })
	}
	for _, i := range s.AnyCase {
		if strings.EqualFold(s.Names[i], name) {
			return i
		}
	}
	return -1
}

// PathSeparator joins the names of a flattened column.
const PathSeparator = ">"

// HasSeparator reports whether a field cannot be a column, because its name would read as a path
// (spec 7.4.6.1, rule 4). Such a field travels as an attachment without a cell.
func HasSeparator(name string) bool { return strings.Contains(name, PathSeparator) }

// Flattenable reports whether name may be a step of a path column. The official JavaScript
// decoder silently drops paths through the three names of its object model.
func Flattenable(name string) bool {
	switch name {
	case "", "__proto__", "constructor", "prototype":
		return false
	}
	return !HasSeparator(name)
}

// IsPath reports whether a declared column is a path: it has several steps, none of them
// empty (spec 7.4.6.2, rule 1).
func IsPath(column string) bool {
	return HasSeparator(column) &&
		!strings.HasPrefix(column, PathSeparator) &&
		!strings.HasSuffix(column, PathSeparator) &&
		!strings.Contains(column, PathSeparator+PathSeparator)
}
