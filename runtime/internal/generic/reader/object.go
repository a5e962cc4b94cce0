package reader

import (
	"math/bits"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// binding resolves the names of a name list to the fields of a shape, once for all rows of a table.
type binding struct {
	shape  *names.Shape
	fields []int32 // for each name its field, or -1
	// constants holds those of packed rows, by field. It is nil for any other name list.
	constants *[]parser.Value
	covers    bool // the names are the shape's, in any order, and at most 64
	direct    bool // the names are the shape's, in its order
}

// Object opens the next value as an object with the members of s. If it reports true, the caller
// takes each member in order and then calls End.
func (r *Reader) Object(s *names.Shape) bool {
	v := Take(r)
	if v.Kind != parser.Object || r.err != nil {
		Mismatch(r, "a struct")
		return false
	}
	b := &r.bindings[v.N]
	if b.shape != s {
		r.bind(b, v, s)
	}
	if b.direct {
		r.push(v.First, len(r.doc.Values))
		return true
	}
	return r.rearrange(v, b)
}

func (r *Reader) bind(b *binding, v *parser.Value, s *names.Shape) {
	given, packing := r.doc.NameLists[v.N], r.doc.Packing(v)
	b.shape, b.direct = s, packing == nil && slices.Equal(given, s.Names)
	if b.direct {
		return
	}
	if b.fields == nil {
		r.fields = extend(r.fields, len(r.fields)+len(given))
		b.fields = r.fields[len(r.fields)-len(given):]
	}
	// Members mostly come in the shape's order, so each search starts after the last match.
	from, found := 0, uint64(0)
	for i, name := range given {
		field := slices.Index(s.Names[from:], name)
		if field >= 0 {
			field += from
		} else {
			field = slices.Index(s.Names[:from], name)
		}
		b.fields[i] = int32(field)
		if field >= 0 {
			from, found = field+1, found|1<<field
		}
	}
	// A field that is missed would keep a value of an earlier payload, so each is counted once.
	b.covers = len(given) == len(s.Names) && bits.OnesCount64(found) == len(given)
	if r.config.Lenient {
		r.bindAnyCase(b, v)
	}
	if packing != nil {
		r.bindConstants(b, v, packing)
	}
}

// rearrange opens a copy of the object v with its members in the order of the bound shape.
func (r *Reader) rearrange(v *parser.Value, b *binding) bool {
	if r.err != nil {
		return false
	}
	size, n := len(r.doc.Values), len(b.shape.Names)
	r.doc.Values = slices.Grow(r.doc.Values, n)[:size+n]
	switch arranged := r.doc.Values[size:]; {
	case b.constants != nil:
		r.arrangePacked(arranged, v, b)
	case b.covers:
		// This saves a tenth of the instructions of decoding a sparse table.
		rawmem.Scatter(arranged, r.doc.Values[v.First:], b.fields)
	default:
		r.arrange(arranged, r.doc.Values[v.First:], v, b)
	}
	if r.err != nil {
		return false
	}
	r.push(uint32(size), size)
	return true
}

// arrange gives each field its member of the object v, or an absent value.
func (r *Reader) arrange(arranged, members []parser.Value, v *parser.Value, b *binding) {
	clear(arranged)
	for i, field := range b.fields {
		if field >= 0 {
			arranged[field] = members[i]
		} else if !r.skip(b, v, i, &members[i]) {
			return
		}
	}
}

// skip passes over member i of the object v, which has no field, and reports whether that is allowed.
func (r *Reader) skip(b *binding, v *parser.Value, i int, member *parser.Value) bool {
	var err *fault.Error
	if r.config.DisallowUnknown && member.Kind != parser.Absent {
		err = r.doc.Locate(unknownField(b.shape, r.doc.NameLists[v.N][i]), member)
	} else if member.Kind >= parser.Bare {
		err = r.doc.CheckNumbers(member)
	}
	if err != nil {
		Fail(r, fault.InField(err, r.doc.NameLists[v.N][i]))
	}
	return err == nil
}

// Members opens the next value as an object with whatever members it has, and returns their
// names. If it reports true, the caller takes a value for each name and then calls End. Some of
// them may be absent, as in a sparse table, so it is present that a map needs room for.
func Members(r *Reader, goType string) (_ []string, present int, ok bool) {
	v := Take(r)
	if v.Kind != parser.Object || r.err != nil {
		Mismatch(r, goType)
		return nil, 0, false
	}
	given, first, size := r.doc.NameLists[v.N], v.First, len(r.doc.Values)
	if r.doc.Packing(v) != nil {
		r.doc.Members(v)
		first, r.bindings[v.N].shape = uint32(size), nil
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
	r.push(first, size)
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

// Pointer prepares *p for the next value, and reports whether there is one to decode into **p.
func Pointer[P ~*T, T any](r *Reader, p *P) bool {
	if kind := Peek(r).Kind; kind <= parser.Null {
		r.pos++
		if kind == parser.Null {
			*p = nil
		}
		return false
	}
	if *p == nil {
		if !SpendPointer(r, uintptr(rawmem.SizeOf[T]())) {
			return false
		}
		*p = new(T)
	}
	return true
}

// bindConstants arranges the constants of the packed row v once for all rows of its table.
func (r *Reader) bindConstants(b *binding, v *parser.Value, k *parser.Packing) {
	constants := make([]parser.Value, len(b.shape.Names))
	r.arrange(constants, k.Constants, v, b)
	b.constants = &constants
}

// arrangePacked puts the members of the packed row v in the order of the bound shape.
func (r *Reader) arrangePacked(arranged []parser.Value, v *parser.Value, b *binding) {
	copy(arranged, *b.constants)
	for i, cell := range r.doc.Packing(v).Cells(&r.doc.Document, v) {
		if field := b.fields[i]; field >= 0 {
			arranged[field] = *cell
		} else if !r.skip(b, v, i, cell) {
			return
		}
	}
}
