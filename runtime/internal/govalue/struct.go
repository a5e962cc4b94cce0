package govalue

import (
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// member is a field of a struct, perhaps promoted from one that it embeds.
type member struct {
	*Coder
	location
	omit test
}

// location is the way from a struct to one of its members.
type location struct {
	through     []embedded   // the pointers on the way
	offset      uintptr      // from the last of those
	typ         reflect.Type // of the member
	lastPointer []int        // the index of the last pointer on the way, if there is one
}

// embedded is an embedded pointer to a struct.
type embedded struct {
	offset uintptr
	elem   reflect.Type
}

type structCoder struct {
	shape   names.Struct
	written names.Shape // the same names, for the record
	members []member
}

func (b builder) structCoder(t reflect.Type) (encoder, decoder) {
	found, err := Members(t)
	if err != nil {
		return refuse(err)
	}
	c := new(structCoder)
	named := slices.DeleteFunc(slices.Clone(found), isRest)
	for i, f := range named {
		at := locate(t, f.Index)
		m := member{b.coder(at.typ), at, omission(at.typ, f.Tag)}
		if f.Tag.String {
			m.Coder = b.quotedCoder(at.typ)
		}
		if f.Tag.Key {
			c.written.Key = f.Name
		}
		if f.Tag.Required {
			nullable := slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface}, at.typ.Kind())
			c.shape.Required = append(c.shape.Required, fields.Require(named, i, nullable, at.lastPointer))
		}
		c.members, c.written.Names = append(c.members, m), append(c.written.Names, f.Name)
	}
	c.shape.Names, c.shape.AnyCase = c.written.Names, fields.AnyCase(named, tag.Built)
	if rest := slices.IndexFunc(found, isRest); rest >= 0 {
		return b.restCoder(c, locate(t, found[rest].Index))
	}
	return c.encode, c.decode
}

// locate returns the way to the member of the struct t that has an index.
func locate(t reflect.Type, index []int) location {
	l := location{typ: t}
	for n, i := range index {
		if l.typ.Kind() == reflect.Pointer {
			l = l.target()
			l.lastPointer = index[:n]
		}
		field := l.typ.Field(i)
		l.typ, l.offset = field.Type, l.offset+field.Offset
	}
	return l
}

// target returns the location of what the pointer at l points to.
func (l *location) target() location {
	return location{through: append(l.through, embedded{l.offset, l.typ.Elem()}), typ: l.typ.Elem()}
}

func (c *structCoder) encode(w *record.Writer, p memory.Address) {
	if !w.Object(&c.written) {
		return
	}
	omits := c.written.Key == "" || !w.KeepEmpty()
	for i := range c.members {
		m := &c.members[i]
		if at := m.find(p); at == nil || m.omit != nil && omits && m.omit(at) {
			w.Omit()
		} else {
			m.Encode(w, at)
		}
	}
	w.End()
}

// find returns the address of the member in the struct at p, or nil if a pointer on the way is.
func (l *location) find(p memory.Address) memory.Address {
	for _, e := range l.through {
		p = *memory.As[memory.Address](memory.Field(p, e.offset))
		if p == nil {
			return nil
		}
	}
	return memory.Field(p, l.offset)
}

// reach is find that allocates the pointers on the way.
func (l *location) reach(p memory.Address) memory.Address {
	for _, e := range l.through {
		p = allocate(e.elem, memory.Field(p, e.offset))
	}
	return memory.Field(p, l.offset)
}

func (c *structCoder) decode(r *reader.Reader, p memory.Address) {
	if c.shape.Required == nil && !r.Object(&c.shape) || c.shape.Required != nil && !reader.RequiredObject(r, &c.shape) {
		return
	}
	for i := range c.members {
		if m := &c.members[i]; r.Present() {
			m.Decode(r, m.reach(p))
		}
	}
	r.End()
}

// Field returns a member of the struct v, settable whether or not the structs that it is embedded in are
// exported. It allocates the pointers on the way.
func Field(v reflect.Value, index []int) reflect.Value {
	at := locate(v.Type(), index)
	return valueAt(at.typ, at.reach(addressOf(v)))
}
