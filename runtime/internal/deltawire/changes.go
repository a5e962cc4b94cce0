package deltawire

import (
	"maps"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// The sections of deltas. docs/deltas.md defines those that only trees have.
const (
	added        = "added"
	changed      = "changed"
	removed      = "removed"
	edgesAdded   = "edges_added"
	edgesRemoved = "edges_removed"
	patched      = "patched"
	moved        = "moved"
	setMembers   = "set"
	unsetMembers = "unset"
)

// Changes is how a list of items differs from an earlier one. Of a removed item, only the name counts.
type Changes[T any] struct{ Added, Changed, Removed []T }

// compare finds the changes between two lists of rows, members, symbols or edges. It also returns for each
// later item the position that it had. Those of added items ascend beyond the last.
func compare[T any, K comparable](earlier, later []T, keyOf func(T) K, same func(a, b T) bool) (c Changes[T], positions []int) {
	index, stays := make(map[K]int, len(earlier)), make([]bool, len(earlier)+len(later))
	for i, item := range earlier {
		index[keyOf(item)] = i
	}
	for i, item := range later {
		old, known := index[keyOf(item)]
		if !known {
			old, c.Added = len(earlier)+i, append(c.Added, item)
		} else if !same(earlier[old], item) {
			c.Changed = append(c.Changed, item)
		}
		positions, stays[old] = append(positions, old), true
	}
	for i, item := range earlier {
		if !stays[i] {
			c.Removed = append(c.Removed, item)
		}
	}
	return c, positions
}

// apply returns what c makes of the items. Removals come first, changed items keep their places, and added
// ones go last. It also reports whether c is sound (spec 10a.5): what it removes or changes is there, and what it adds is not.
func (c Changes[T]) apply(items []T, nameOf func(T) string) (next []T, sound bool) {
	gone, found, places := counts(each(c.Removed, nameOf)), make(map[string]int), make(map[string]int, len(items))
	for _, item := range items {
		if name := nameOf(item); gone[name] > 0 {
			found[name] = 1
		} else {
			places[name], next = len(next), append(next, item)
		}
	}
	sound = maps.Equal(gone, found)
	for i, item := range slices.Concat(c.Changed, c.Added) {
		at, known := places[nameOf(item)]
		if known {
			next[at] = item
		} else {
			places[nameOf(item)], next = len(next), append(next, item)
		}
		sound = sound && known == (i < len(c.Changed))
	}
	return next, sound
}

const contradiction = "the delta adds what already exists, removes or changes what does not, or names an item twice"

func invalid(format string, args ...any) *fault.Error {
	return fault.New(fault.DeltaInvalid, format+"; ask for a full payload", args...)
}

// each returns what f makes of each item.
func each[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// counts says how often each item occurs.
func counts[T comparable](items []T) map[T]int {
	n := make(map[T]int, len(items))
	for _, item := range items {
		n[item]++
	}
	return n
}
