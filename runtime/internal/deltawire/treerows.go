package deltawire

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// KeyFinder returns the paths that identify a row of the list that some member names lead to, if there are any.
type KeyFinder func(names []string) []string

// rowList says where the rows of a tree are, and what tells them apart. In {"total":2,"items":[…]} the
// path is [items], and total is around the rows.
type rowList struct {
	path []string // the members that lead to the rows
	key  []string // dotted paths in a row; none if the rows are the members of an object
}

// findRows follows the largest member of each object, as long as that is a list with a key or an
// object that is most of its parent.
func findRows(root value, keyAt KeyFinder) (l rowList) {
	if root.token == array {
		return rowList{key: keyAt(nil)}
	}
	for v := root; v.token == object && len(v.members) > 0; {
		inner := slices.MaxFunc(v.members, func(a, b value) int { return cmp.Compare(a.size, b.size) })
		next := rowList{path: append(slices.Clip(l.path), inner.name)}
		if inner.token == array {
			next.key = keyAt(next.path)
		}
		_, _, ok := next.split(root)
		if !ok || !scalar.IsBareKey(inner.name) || inner.token == object && inner.size <= v.size/2 {
			break
		}
		v, l = inner, next
	}
	return l
}

// split returns the rows of a tree, named by their keys, and the members around them, named by their
// dotted paths. It reports false if the tree has no rows with distinct keys at l.
func (l rowList) split(v value) (rows, around []value, ok bool) {
	for depth, inner := range l.path {
		for _, m := range v.members {
			path := strings.Join(append(l.path[:depth:depth], m.name), ".")
			if at, _ := l.locate(path); at != depth {
				return nil, nil, false // a name with a dot would pass for the path of a deeper member
			}
			if m.name != inner {
				around = append(around, m.named(path))
			}
		}
		v = v.at(inner)
	}
	if len(l.key) == 0 {
		return v.members, around, v.token == object
	}
	rows = each(v.members, l.namedByKey)
	seen := map[string]bool{"": true}
	for _, row := range rows {
		if seen[row.name] {
			return nil, nil, false
		}
		seen[row.name] = true
	}
	return rows, around, v.token == array
}

// locate returns which object on the way to the rows has the member with a dotted path, and the member's name.
func (l rowList) locate(path string) (depth int, name string) {
	for ; depth < len(l.path)-1 && strings.HasPrefix(path, l.path[depth]+"."); depth++ {
		path = path[len(l.path[depth])+1:]
	}
	return depth, path
}

// namedByKey names a row by the scalars of its key, a line for each, or "" if it has no key.
func (l rowList) namedByKey(row value) value {
	parts := each(l.key, func(path string) value { return row.at(strings.Split(path, ".")...) })
	if slices.ContainsFunc(parts, value.isContainer) || !slices.ContainsFunc(parts, func(v value) bool { return v.token != null }) {
		return row.named("")
	}
	return row.named(strings.Join(each(parts, func(v value) string { return v.token }), "\n"))
}

// reference returns the object that stands for a removed, moved or patched row in a delta: the parts of
// its key under their dotted paths, and then any other members.
func (l rowList) reference(key string, others ...value) value {
	var members []value
	tokens := strings.Split(key, "\n")
	for i, path := range l.key {
		members = append(members, value{name: path, token: tokens[i], size: len(tokens[i])})
	}
	return container(object, append(members, others...)...).named(key)
}

// referredKey reads the key of a removed, moved or patched row. In a map, that is its name.
func (l rowList) referredKey(reference value) string {
	if len(l.key) == 0 {
		return reference.name
	}
	return strings.Join(each(l.key, func(path string) string { return reference.at(path).token }), "\n")
}
