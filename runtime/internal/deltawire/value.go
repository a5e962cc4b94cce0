package deltawire

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// treeAlgorithm starts the root of a tree: any value that is neither a graph nor a flat keyed set.
// The spec has no hash for those, so this one is gcfgen's own.
const treeAlgorithm = "tree:"

// value is a tree, or a part of one, without a layout. Once built it never changes, so trees share parts.
type value struct {
	token   string   // a scalar as JSON, or the bracket that opens a container
	names   []string // of an object's members
	members []value
	size    int // about the bytes of its JSON
}

var (
	null        = value{token: "null"}
	emptyObject = value{token: "{"}
	emptyArray  = value{token: "["}
)

func (v *value) isObject() bool { return v.token == emptyObject.token }
func (v *value) isArray() bool  { return v.token == emptyArray.token }

// add appends a member. An array ignores the name.
func (v *value) add(name string, member value) {
	if v.isObject() {
		v.names, v.size = append(v.names, name), v.size+len(name)
	}
	v.members, v.size = append(v.members, member), v.size+member.size+1
}

// addFilled adds a container, unless it is empty.
func (v *value) addFilled(name string, container value) {
	if len(container.members) > 0 {
		v.add(name, container)
	}
}

// at returns what some names lead to, or null.
func (v *value) at(path ...string) *value {
	for _, name := range path {
		i := slices.Index(v.names, name)
		if i < 0 {
			return &null
		}
		v = &v.members[i]
	}
	return v
}

// largest returns the position of the largest member.
func (v *value) largest() (at int) {
	for i := range v.members {
		if v.members[i].size > v.members[at].size {
			at = i
		}
	}
	return at
}

// scalarOf copies a canonical token.
func scalarOf(token string) value {
	if token == scalar.Null {
		return null
	}
	token = rawmem.String(appendHashed(make([]byte, 0, len(token)+len(`""`)), token))
	return value{token: token, size: len(token)}
}

// recorded returns the value in a cell. Its names are those of the record.
func recorded(l *record.Level, at uint32) value {
	if !l.Cells[at].IsContainer() {
		return scalarOf(l.Token(at))
	}
	n, v := l.Child(l.Cells[at]), emptyArray
	if n.Shape != nil {
		v = emptyObject
		v.names = make([]string, 0, n.Present())
	}
	v.members = make([]value, 0, n.Present())
	for i := range n.Count {
		switch {
		case n.Shape == nil:
			v.add("", recorded(l.Down, n.First+i))
		case l.Down.Cells[n.First+i].Ref != record.Omitted:
			v.add(n.Shape.Names[i], recorded(l.Down, n.First+i))
		}
	}
	return v
}

// parsed copies a value of a document, and charges its quota for the copy and for the JSON of it.
func parsed(d *parser.Document, from *parser.Value, c *config.Config) (value, *fault.Error) {
	const copies = 4
	v, names := emptyArray, []string(nil)
	switch from.Kind {
	case parser.Null:
		return null, nil
	case parser.Object:
		v, names = emptyObject, d.NameLists[from.N]
	case parser.Array:
	default:
		token, err := d.AppendCanonical(nil, from)
		if err != nil {
			return null, err
		}
		if !d.Spend(copies * len(token)) {
			return null, c.OutputError()
		}
		return scalarOf(rawmem.String(token)), nil
	}
	size := len(d.Values)
	for i, member := range d.Members(from) {
		if member.Kind == parser.Absent {
			continue
		}
		name := ""
		if v.isObject() {
			name = names[i]
		}
		if !d.Spend(copies * (rawmem.SizeOf[value]() + len(name))) {
			return null, c.OutputError()
		}
		inner, err := parsed(d, &member, c)
		if err != nil {
			return null, err
		}
		v.add(strings.Clone(name), inner)
	}
	d.Values = d.Values[:size]
	return v, nil
}

// appendJSON appends v without spaces. With its members sorted, that is the form that is hashed: a
// table may reorder the members of its rows.
func (v *value) appendJSON(dst []byte, sorted bool) []byte {
	dst = append(dst, v.token...)
	order := count(len(v.members))
	if sorted && v.isObject() {
		slices.SortFunc(order, func(a, b int) int { return strings.Compare(v.names[a], v.names[b]) })
	}
	for n, i := range order {
		if n > 0 {
			dst = append(dst, ',')
		}
		if v.isObject() {
			dst = append(scalar.AppendQuoted(dst, v.names[i]), ':')
		}
		dst = v.members[i].appendJSON(dst, sorted)
	}
	switch {
	case v.isObject():
		return append(dst, '}')
	case v.isArray():
		return append(dst, ']')
	}
	return dst
}

// count returns the numbers from 0 up to n.
func count(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// digest is the first half of a SHA-256 hash.
type digest [16]byte

func (v *value) digest() digest {
	sum := sha256.Sum256(v.appendJSON(make([]byte, 0, v.size+v.size/4), true))
	return digest(sum[:])
}

func (v *value) hash() string {
	sum := v.digest()
	return string(sum[:])
}

// root is in decimal, since a tokenizer takes three digits at a time but under two of hexadecimal.
func (v *value) root() string {
	sum := v.digest()
	return fmt.Sprintf("%s%020d%020d", treeAlgorithm, binary.BigEndian.Uint64(sum[:]), binary.BigEndian.Uint64(sum[8:]))
}
