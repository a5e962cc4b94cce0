package deltawire

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// rowList says where the rows of a tree are, and what tells them apart. In {"total":2,"items":[…]} the
// path is [items], and total is around the rows.
// It is stored, so its exported fields and their order must not change.
type rowList struct {
	Path []string // the members that lead to the rows
	Key  []string // dotted paths in a row; none if the rows are the members of an object
}

// findRows follows the largest member of each object, as long as that is a list with a key or an
// object that is most of its parent.
func findRows(root value, keyAt func(names []string) []string) (l rowList) {
	if root.token == array {
		return rowList{Key: keyAt(nil)}
	}
	for v := root; v.token == object && len(v.members) > 0; {
		inner := slices.MaxFunc(v.members, func(a, b value) int { return cmp.Compare(a.size, b.size) })
		next := rowList{Path: append(slices.Clip(l.Path), inner.name)}
		if inner.token == array {
			next.Key = keyAt(next.Path)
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
	for depth, inner := range l.Path {
		for _, m := range v.members {
			path := strings.Join(append(l.Path[:depth:depth], m.name), ".")
			if at, _ := l.locate(path); at != depth {
				return nil, nil, false // a name with a dot would pass for the path of a deeper member
			}
			if m.name != inner {
				around = append(around, m.named(path))
			}
		}
		v = v.at(inner)
	}
	if len(l.Key) == 0 {
		return v.members, around, v.token == object
	}
	rows = each(v.members, l.namedByKey)
	if keys := counts(each(rows, value.nameOf)); len(keys) < len(rows) || keys[""] > 0 {
		return nil, nil, false
	}
	return rows, around, v.token == array
}

// locate returns which object on the way to the rows has the member with a dotted path, and the member's name.
func (l rowList) locate(path string) (depth int, name string) {
	for ; depth < len(l.Path)-1 && strings.HasPrefix(path, l.Path[depth]+"."); depth++ {
		path = path[len(l.Path[depth])+1:]
	}
	return depth, path
}

// namedByKey names a row by the scalars of its key, a line for each, or "" if it has no key.
func (l rowList) namedByKey(row value) value {
	parts := each(l.Key, func(path string) value { return row.at(strings.Split(path, ".")...) })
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
	for i, path := range l.Key {
		members = append(members, value{name: path, token: tokens[i], size: len(tokens[i])})
	}
	return container(object, append(members, others...)...).named(key)
}

// referred names a removed, moved or patched row by its key. In a map, it has that name already.
func (l rowList) referred(reference value) value {
	if len(l.Key) == 0 {
		return reference
	}
	return reference.named(strings.Join(each(l.Key, func(path string) string { return reference.at(path).token }), "\n"))
}
