package deltawire

import (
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

// fingerprint is enough of an item to tell whether it has changed.
type fingerprint struct {
	name    string        // the key of a row, or the name of a member
	content string        // or a hash of it
	members []fingerprint // of a tree's row
}

// changes is how a list of items differs from an earlier one.
type changes[T any] struct {
	added, changed []T
	removed        []string // by name
	// positions has for each item the one that it had. Those of added items ascend beyond the last.
	positions []int
}

// compare finds the changes between the rows of two sets or two trees, or the members of two objects.
func compare[T any](earlier []fingerprint, items []T, fingerprintOf func(T) fingerprint) (c changes[T]) {
	unmatched := make(map[string]int, len(earlier))
	for i, f := range earlier {
		unmatched[f.name] = i
	}
	for i, item := range items {
		f := fingerprintOf(item)
		old, known := unmatched[f.name]
		if !known {
			old, c.added = len(earlier)+i, append(c.added, item)
		} else if earlier[old].content != f.content {
			c.changed = append(c.changed, item)
		}
		c.positions = append(c.positions, old)
		delete(unmatched, f.name)
	}
	for _, f := range earlier {
		if _, gone := unmatched[f.name]; gone {
			c.removed = append(c.removed, f.name)
		}
	}
	return c
}

// apply returns what c makes of the items. Removals come first, changed items keep their places, and added
// ones go last. An item that is given twice counts once, as it was given last.
func (c changes[T]) apply(items []T, nameOf func(T) string) (next []T) {
	given, gone, met := make(map[string]T), counts(c.removed), make(map[string]bool, len(items))
	for _, item := range slices.Concat(c.changed, c.added) {
		given[nameOf(item)] = item
	}
	for i, item := range slices.Concat(items, c.changed, c.added) {
		name, isOld := nameOf(item), i < len(items)
		if isOld && gone[name] > 0 || !isOld && met[name] {
			continue
		}
		if latest, ok := given[name]; ok {
			item = latest
		}
		next, met[name] = append(next, item), true
	}
	return next
}

// check refuses changes that contradict each other or the items (spec 10a.5). what is the word for an item.
func (c changes[T]) check(items []T, nameOf func(T) string, what string) *fault.Error {
	present := counts(each(items, nameOf))
	for _, name := range slices.Concat(c.removed, each(c.changed, nameOf)) {
		if present[name] == 0 {
			return invalid("the %s %s is not in the base, or is changed or removed twice", what, fault.Excerpt(name))
		}
		present[name] = 0
	}
	for _, name := range each(c.added, nameOf) {
		if present[name] > 0 {
			return invalid("the added %s %s already exists, or is added twice", what, fault.Excerpt(name))
		}
		present[name] = 1
	}
	return nil
}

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
