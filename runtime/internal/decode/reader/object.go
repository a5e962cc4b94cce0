package reader

import (
	"cmp"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// Object opens the next value as an object with the members of s. If it reports true, the caller
// takes each member in order and then calls End.
func (r *Reader) Object(s *names.Struct) bool {
	// Most objects are like the last one with their names, and have just the members of s.
	if v := Peek(r); v.Kind == parser.Object && r.err == nil {
		if i := r.bound[v.N]; r.bindings[i].shape == s && r.bindings[i].direct && !r.bindings[i].narrow {
			r.pos++
			r.push(v.First, len(r.doc.Values), i)
			return true
		}
	}
	return r.open(s, false) != nil
}

// Fields is Object for a struct that is often mostly empty. It returns, in order, the numbers of the
// members of s that the value may have. The caller takes those, and calls End even if there are none.
func (r *Reader) Fields(s *names.Struct) []int32 {
	if b := r.open(s, true); b != nil {
		return r.numbers[b.fields:][:b.width]
	}
	r.push(r.pos, len(r.doc.Values), 0)
	return nil
}

// open opens the next value as an object, and returns its binding or nil.
func (r *Reader) open(s *names.Struct, narrow bool) *binding {
	v := Take(r)
	if v.Kind != parser.Object || r.err != nil {
		v = r.other(parser.Object, "a struct")
		if v == nil {
			return nil
		}
	}
	i := r.bound[v.N]
	if r.bindings[i].shape != s || r.bindings[i].narrow != narrow {
		i = r.binding(v, s, narrow)
	}
	b, size := &r.bindings[i], len(r.doc.Values)
	if b.direct {
		r.push(v.First, size, i)
		return b
	}
	// The members are copied to their places.
	r.doc.Values = slices.Grow(r.doc.Values, int(b.width))[:size+int(b.width)]
	arranged := r.doc.Values[size:]
	clear(arranged)
	if b.constants != nil {
		copy(arranged, b.constants)
	}
	if b.anyCase {
		r.arrangeAnyCase(size, v, b)
	} else {
		r.arrange(arranged, v, b)
	}
	if r.err != nil {
		return nil
	}
	r.push(uint32(size), size, i)
	return b
}

// arrange puts the members that the object v holds itself in their places.
func (r *Reader) arrange(arranged []parser.Value, v *parser.Value, b *binding) {
	places := r.placesOf(b, v)
	for i, member := range r.doc.Cells(v) {
		if place := places[i]; place >= 0 {
			arranged[place] = *member
		} else if r.err == nil {
			r.skip(b, v, i, member)
		}
	}
}

// arrangeAnyCase is arrange, into the values from first on, where several names may mean one field, as
// id and ID do. The last one wins, as in encoding/json. That would merge an object or a null into the
// earlier value, which takes two passes over a field, so here it is an error.
func (r *Reader) arrangeAnyCase(first int, v *parser.Value, b *binding) {
	members, given := r.doc.Members(v), r.doc.Names(v)
	arranged := r.doc.Values[first:][:b.width]
	// A packed row is spread out here, which its text has not paid for.
	if r.doc.Packing(v) != nil {
		Spend(r, len(members))
	}
	for i, place := range r.placesOf(b, v) {
		var err *fault.Error
		switch member := &members[i]; {
		case member.Kind == parser.Absent || r.err != nil:
		case place < 0:
			r.skip(b, v, i, member)
		case isPresent(arranged[place]) && (r.refusesUnknown() || member.Kind == parser.Object || member.Kind == parser.Null):
			err = fault.New(fault.DuplicateKey, "%s is given twice, in different cases; write it once", r.nameAt(b, uint32(place)))
		case r.doc.Lenient && given[i] != r.nameAt(b, uint32(place)):
			// Below an empty "## env", NAME=x is more likely a member of env than the field name.
			err, arranged[place] = r.unindented(fault.InvalidIndent, v, i), *member
		default:
			err, arranged[place] = r.doc.CheckNumbers(&arranged[place]), *member
		}
		if err != nil {
			Fail(r, fault.InField(r.doc.Locate(err, &members[i]), given[i]))
		}
	}
}

// refusesUnknown reports whether every member must reach a field. In what a model wrote, one that
// does not is misspelt or at the wrong level.
func (r *Reader) refusesUnknown() bool { return r.config.DisallowUnknown || r.doc.Lenient }

// skip passes over member i of the object v, which has no field.
func (r *Reader) skip(b *binding, v *parser.Value, i int, member *parser.Value) {
	if b.shape.HasRest {
		return
	}
	var err *fault.Error
	if r.refusesUnknown() && member.Kind != parser.Absent {
		err = r.doc.Locate(cmp.Or(r.unindented(fault.UnknownField, v, i), noSuchMember(b.shape)), member)
	} else if member.Kind >= parser.Bare {
		err = r.doc.CheckNumbers(member)
	}
	if err != nil {
		Fail(r, fault.InField(err, r.doc.Names(v)[i]))
	}
}

// Members opens the next value as an object with whatever members it has, and returns their
// names. If it reports true, the caller takes a value for each name and then calls End. Some of
// them may be absent, as in a sparse table, so it is present that a map needs room for.
func Members(r *Reader, goType string) (_ []string, present int, ok bool) {
	v := Take(r)
	if v.Kind != parser.Object || r.err != nil {
		v = r.other(parser.Object, goType)
		if v == nil {
			return nil, 0, false
		}
	}
	given, first, size := r.doc.Names(v), v.First, len(r.doc.Values)
	if r.doc.Packing(v) != nil {
		r.doc.Members(v)
		first = uint32(size)
	}
	keys := 0
	for i, member := range r.doc.Values[first:][:len(given)] {
		if member.Kind != parser.Absent {
			present, keys = present+1, keys+len(given[i])
		}
	}
	if !Spend(r, mapSize(present, keys)) {
		return nil, 0, false
	}
	r.push(first, size, 0)
	return given, present, true
}

// Null reports whether the next value is null. If so, it moves past it.
func Null(r *Reader) bool {
	if Peek(r).Kind == parser.Null {
		r.pos++
		return true
	}
	return false
}
