package deltawire

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// value is a tree, or a part of one, without a layout. Once built it never changes, so trees share parts.
type value struct {
	name    string // if it is a member of an object
	token   string // a scalar as JSON, or the bracket that opens a container
	members []value
	size    int // about the bytes of its JSON
}

// The tokens of all but strings, numbers and booleans.
const object, array, null = "{", "[", scalar.JSONNull

// container returns an object or an array. An array ignores the names of its members.
func container(token string, members ...value) value {
	v := value{token: token, members: members}
	for _, m := range members {
		v.size += m.size + 1
		if token == object {
			v.size += len(m.name)
		}
	}
	return v
}

// scalarOf copies a canonical token.
func scalarOf(token string) value {
	if token == scalar.Null {
		return value{token: null}
	}
	token = hashedForm(strings.Clone(token))
	return value{token: token, size: len(token)}
}

func (v value) named(name string) value {
	v.name = name
	return v
}

func (v value) nameOf() string { return v.name }

func (v value) isContainer() bool { return v.token == object || v.token == array }

// at returns what some names lead to, or null.
func (v value) at(path ...string) value {
	for _, name := range path {
		i := slices.IndexFunc(v.members, func(m value) bool { return m.name == name })
		if i < 0 || v.token != object {
			return value{token: null}
		}
		v = v.members[i]
	}
	return v
}

// recorded returns the value in a cell. Its names are those of the record.
func recorded(l *record.Level, at uint32) value {
	if !l.Cells[at].IsContainer() {
		return scalarOf(l.Token(at))
	}
	n, token := l.Child(l.Cells[at]), array
	if n.Shape != nil {
		token = object
	}
	members := make([]value, 0, n.Present())
	for i := range n.Count {
		if token == array {
			members = append(members, recorded(l.Down, n.First+i))
		} else if l.Down.Cells[n.First+i].Ref != record.Omitted {
			members = append(members, recorded(l.Down, n.First+i).named(n.Shape.Names[i]))
		}
	}
	return container(token, members...)
}

// parsed copies a value of a document, and charges its quota for the copy and for the JSON of it.
func parsed(d *parser.Document, from *parser.Value, c *config.Config) (value, *fault.Error) {
	const copies = 4
	if from.Kind == parser.Null {
		return value{token: null}, nil
	}
	if from.Kind != parser.Object && from.Kind != parser.Array {
		token, err := d.AppendCanonical(nil, from)
		if err != nil || !d.Spend(copies*len(token)) {
			return value{}, cmp.Or(err, c.OutputError())
		}
		return scalarOf(memory.String(token)), nil
	}
	var members []value
	size := len(d.Values)
	for i, member := range d.Members(from) {
		if member.Kind == parser.Absent {
			continue
		}
		inner, err := parsed(d, &member, c)
		if from.Kind == parser.Object {
			inner.name = strings.Clone(d.Names(from)[i])
		}
		if err != nil || !d.Spend(copies*(memory.SizeOf[value]()+len(inner.name))) {
			return value{}, cmp.Or(err, c.OutputError())
		}
		members = append(members, inner)
	}
	d.Values = d.Values[:size]
	if from.Kind == parser.Object {
		return container(object, members...), nil
	}
	return container(array, members...), nil
}

// appendJSON appends v without spaces. With its members sorted, that is the form that is hashed: a
// table may reorder the members of its rows.
func (v value) appendJSON(dst []byte, sorted bool) []byte {
	dst = append(dst, v.token...)
	if sorted && v.token == object {
		v.members = slices.Clone(v.members)
		slices.SortFunc(v.members, func(a, b value) int { return strings.Compare(a.name, b.name) })
	}
	for i, m := range v.members {
		if i > 0 {
			dst = append(dst, ',')
		}
		if v.token == object {
			dst = append(scalar.AppendQuoted(dst, m.name), ':')
		}
		dst = m.appendJSON(dst, sorted)
	}
	switch v.token {
	case object:
		dst = append(dst, '}')
	case array:
		dst = append(dst, ']')
	}
	return dst
}

// payload returns head and v, in the layout of c.
func (v value) payload(head string, c *config.Config) ([]byte, *fault.Error) {
	w := record.New(c)
	defer record.Release(w)
	record.WriteJSON(w, v.appendJSON(nil, false))
	root, err := record.Record(w)
	if err != nil {
		return nil, err
	}
	return record.Print(w, nil, head, root)
}

// fingerprint is enough of a row or a member to tell whether it has changed.
// It is stored, so its exported fields and their order must not change.
type fingerprint struct {
	Name    string        // the key of a row, or the name of a member
	Hash    string        // the first half of a SHA-256 hash
	Members []fingerprint // of a row
	value   *value        // nil once it has been stored
}

func fingerprints(values ...value) []fingerprint {
	var text []byte
	all := make([]fingerprint, len(values))
	for i := range values {
		text = values[i].appendJSON(slices.Grow(text[:0], values[i].size+values[i].size/4), true)
		sum := sha256.Sum256(text)
		all[i] = fingerprint{Name: values[i].name, Hash: string(sum[:sha256.Size/2]), value: &values[i]}
	}
	return all
}

// root is in decimal, since a tokenizer takes three digits at a time but under two of hexadecimal.
func (v value) root() string {
	sum := []byte(fingerprints(v)[0].Hash)
	return fmt.Sprintf("%s%020d%020d", treeAlgorithm, binary.BigEndian.Uint64(sum), binary.BigEndian.Uint64(sum[8:]))
}
