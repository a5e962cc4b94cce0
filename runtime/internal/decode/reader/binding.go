package reader

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// An open object presents each member at a place. Object has a place for every field of the shape,
// and Fields only for those that the name list has. With the shape {a,b,c,d}, the names {d,x,b} have
// the places 3, none and 1 under Object. Under Fields they have 1, none and 0, and the fields are 1 and 3.

// binding resolves the names of a name list to the fields of a shape, once for all objects with that list.
type binding struct {
	shape *names.Struct
	// constants holds those of packed rows, by place. It is nil for any other name list.
	constants []parser.Value
	places    uint32 // where Reader.numbers has the place of each name, or -1
	fields    uint32 // where it has the field of each place, if the binding is narrow
	width     uint32 // the number of places
	next      uint32 // another binding of the same name list, or 0
	narrow    bool   // it is for Fields
	direct    bool   // each name has a place, and each place a name, in order
	anyCase   bool   // names in another case have to be checked in each object
}

func (r *Reader) placesOf(b *binding, v *parser.Value) []int32 {
	return r.numbers[b.places:][:len(r.doc.Names(v))]
}

// nameAt returns the name of the field at a place.
func (r *Reader) nameAt(b *binding, place uint32) string {
	if b.narrow {
		return b.shape.Names[r.numbers[b.fields+place]]
	}
	return b.shape.Names[place]
}

// binding returns the number of the binding for the object v, which it makes if there is none.
func (r *Reader) binding(v *parser.Value, s *names.Struct, narrow bool) uint32 {
	for i := r.bound[v.N]; i != 0; i = r.bindings[i].next {
		if b := &r.bindings[i]; b.shape == s && b.narrow == narrow {
			return i
		}
	}
	b := memory.Push(&r.bindings)
	b.shape, b.narrow, b.next = s, narrow, r.bound[v.N]
	r.bound[v.N] = uint32(len(r.bindings) - 1)
	r.bind(b, v)
	return r.bound[v.N]
}

func (r *Reader) bind(b *binding, v *parser.Value) {
	given, packing := r.doc.Names(v), r.doc.Packing(v)
	b.places, b.width = uint32(len(r.numbers)), uint32(len(b.shape.Names))
	r.numbers = slices.Grow(r.numbers, 2*len(given))[:len(r.numbers)+len(given)]
	places := r.numbers[b.places:]
	if r.config.Lenient != nil && len(r.frames) == 0 {
		r.checkHeader(b.shape, given)
	}
	ordered := match(places, given, b.shape.Names)
	if ordered && packing == nil && (b.narrow || len(given) == int(b.width)) {
		b.fields, b.width, b.direct = b.places, uint32(len(given)), true
		return
	}
	b.fields = uint32(len(r.numbers))
	for i, name := range given {
		if places[i] < 0 {
			places[i] = int32(names.FindAnyCase(b.shape, name))
			b.anyCase = b.anyCase || places[i] >= 0
		}
		if places[i] >= 0 {
			r.numbers = append(r.numbers, places[i])
		}
	}
	found := r.numbers[b.fields:]
	slices.Sort(found)
	fields := slices.Compact(found)
	// Without rivals for a field, names in another case need no more care than exact ones.
	b.anyCase = b.anyCase && (r.doc.Lenient || len(fields) < len(found))
	if b.narrow {
		b.width = uint32(len(fields))
		for i, field := range places {
			if place, ok := slices.BinarySearch(fields, field); ok {
				places[i] = int32(place)
			}
		}
	}
	if packing != nil && !b.anyCase {
		b.constants = make([]parser.Value, b.width)
		r.arrange(b.constants, &packing.Constants, b)
	}
}

// match finds the field of each given name, or -1. It reports whether all have one, in order.
func match(found []int32, given, fields []string) (ordered bool) {
	// Members mostly come in the shape's order, so each search starts after the last match.
	from, ordered := 0, true
	for i, name := range given {
		field := slices.Index(fields[from:], name)
		if field >= 0 {
			field += from
		} else {
			field, ordered = slices.Index(fields[:from], name), false
		}
		found[i] = int32(field)
		if field >= 0 {
			from = field + 1
		}
	}
	return ordered
}
