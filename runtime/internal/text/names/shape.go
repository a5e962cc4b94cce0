// Package names describes the member names of objects, and finds names in lists of them. It also
// has the names of a graph's groups.
package names

import (
	"strings"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Shape lists the members of an object in order. It must not change once it is in use.
type Shape struct {
	// Names are the member names. They are distinct.
	Names []string
	// Key is the name of the member that is tagged as the key, if one is.
	Key string

	// bare caches Bare. It is filled on first use, so that a generated Shape is static data.
	bare atomic.Int32
}

// Bare reports whether every name of s is a bare key that may be flattened, which lets the
// writer skip all checks on single names.
func Bare(s *Shape) bool {
	if known := s.bare.Load(); known != 0 {
		return known > 0
	}
	return examine(s)
}

func examine(s *Shape) bool {
	for _, name := range s.Names {
		if !scalar.IsBareKey(name) || !Flattenable(name) {
			s.bare.Store(-1)
			return false
		}
	}
	s.bare.Store(1)
	return true
}

// Reuse turns a pooled shape into one with other names.
func Reuse(s *Shape, names []string) { *s = Shape{Names: names} }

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
