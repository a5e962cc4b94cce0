package deltawire

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Place says where the rows of a tree are, and what tells them apart. In {"total":2,"items":[…]} the
// way is [items], and total is around the rows.
type Place struct {
	Way []string // the members that lead to the rows
	Key []string // paths in a row; none if the rows are the members of an object
}

// placeOf follows the largest member of each object, as long as that is a list with a key or an
// object that is most of its parent.
func placeOf(root *value, keyAt KeyFinder) (p Place) {
	if root.isArray() {
		return Place{Key: keyAt(nil)}
	}
	for v := root; len(v.names) > 0; {
		largest := v.largest()
		inner, next := &v.members[largest], Place{Way: append(slices.Clip(p.Way), strings.Clone(v.names[largest]))}
		if inner.isArray() {
			next.Key = keyAt(next.Way)
		}
		if !scalar.IsBareKey(v.names[largest]) || inner.isObject() && inner.size <= v.size/2 {
			break
		}
		if _, _, ok := next.split(root); !ok {
			break
		}
		v, p = inner, next
	}
	return p
}

// keyOf returns the scalars that identify a row, a line for each, or "" if it has none.
func (p *Place) keyOf(row *value) string {
	tokens, found := make([]string, len(p.Key)), false
	for i, path := range p.Key {
		part := row.at(strings.Split(path, ".")...)
		if part.isObject() || part.isArray() {
			return ""
		}
		tokens[i], found = part.token, found || part.token != null.token
	}
	if !found {
		return ""
	}
	return strings.Join(tokens, "\n")
}

// split returns two objects: the rows of a tree by their keys, and what is around them by its paths.
// It reports false if the tree has no rows with distinct keys at p.
func (p *Place) split(v *value) (rows, around value, ok bool) {
	around = emptyObject
	for depth, step := range p.Way {
		for i, name := range v.names {
			path := strings.Join(append(p.Way[:depth:depth], name), ".")
			if at, _ := p.locate(path); at != depth {
				return rows, around, false
			}
			if name != step {
				around.add(path, v.members[i])
			}
		}
		v = v.at(step)
	}
	if len(p.Key) == 0 {
		return *v, around, v.isObject()
	}
	rows = emptyObject
	seen := map[string]bool{"": true}
	for i := range v.members {
		key := p.keyOf(&v.members[i])
		if seen[key] {
			return rows, around, false
		}
		seen[key] = true
		rows.add(key, v.members[i])
	}
	return rows, around, v.isArray()
}

// locate returns which object on the way has the member with a path, and the member's name.
func (p *Place) locate(path string) (depth int, name string) {
	for ; depth < len(p.Way)-1 && strings.HasPrefix(path, p.Way[depth]+"."); depth++ {
		path = path[len(p.Way[depth])+1:]
	}
	return depth, path
}

// sketch is all that a producer keeps of a tree. It is plain data, and holds hashes in place of values.
type sketch struct {
	Place
	PackRoot     string
	Rows, Around []entry
	HasRows      bool // without them there are no deltas
}

// entry is a row by its key, or a member by its path.
type entry struct {
	Name string
	Hash string // a digest
	// Members are those of a row that is an object.
	Members []entry
}

func sketchOf(v *value, keyAt KeyFinder) *sketch {
	o := &sketch{Place: placeOf(v, keyAt), PackRoot: v.root()}
	rows, around, ok := o.split(v)
	if ok {
		o.Rows, o.Around, o.HasRows = entriesOf(&rows), entriesOf(&around), true
		for i := range o.Rows {
			o.Rows[i].Members = entriesOf(&rows.members[i])
		}
	}
	return o
}

func entriesOf(object *value) []entry {
	entries := make([]entry, len(object.names))
	for i, name := range object.names {
		entries[i] = entry{Name: strings.Clone(name), Hash: object.members[i].hash()}
	}
	return entries
}

func (o *sketch) Root() string { return o.PackRoot }

// alike holds for any two trees with one root, since that hashes everything.
func (o *sketch) alike(version) bool { return true }

func (o *sketch) unchanged() []byte {
	dst := append(header.AppendStart(nil, header.Generic, ""), " unchanged=true"...)
	return append(header.AppendField(dst, " pack_root=", o.PackRoot), '\n')
}
