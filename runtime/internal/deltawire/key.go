package deltawire

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// KeyFinder returns the paths that identify a row of the list that a way leads to, if there are any.
type KeyFinder func(way []string) []string

// CheckKey refuses paths that the header of a delta could not hold.
func CheckKey(paths []string) *fault.Error {
	unfit := func(r rune) bool { return r == ',' || r == '*' || unicode.IsSpace(r) || !unicode.IsPrint(r) }
	for i, path := range paths {
		if slices.Contains(strings.Split(path, "."), "") || strings.ContainsFunc(path, unfit) || slices.Contains(paths[:i], path) {
			return fault.New(fault.UnsupportedValue, "the key %s must be given once, as names joined by dots, without spaces, commas or *", fault.Excerpt(path))
		}
	}
	return nil
}
