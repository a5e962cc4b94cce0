package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// member is a field of a struct, perhaps promoted from one that it embeds.
type member struct {
	*coder
	location
	omit func(memory.Address) bool
}

// location is the way from a struct to one of its members.
type location struct {
	through []embedded // the pointers on the way
	offset  uintptr    // from the last of those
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
	keyed   bool
}

func (b builder) structCoder(t reflect.Type) coder {
	found, err := membersOf(t)
	if err != nil {
		return refuse(err)
	}
	c := &structCoder{keyed: roles.Keyed(found)}
	var rest []int
	var named []fields.Field
	for _, f := range found {
		if f.Name == "" {
			rest = f.Index
			continue
		}
		named, c.shape.Names = append(named, f), append(c.shape.Names, f.Name)
		if f.Tag.Key {
			c.shape.Key = f.Name
		}
		at, typ := locate(t, f.Index)
		m := member{b.coder(typ), at, omission(typ, f.Tag)}
		if f.Tag.String {
			m.coder = b.quotedCoder(typ)
		}
		c.members = append(c.members, m)
	}
	c.shape.Required, c.shape.AnyCase = requirements(t, named), fields.AnyCase(named, tag.Built)
	c.written.Names, c.written.Key = c.shape.Names, c.shape.Key
	if rest != nil {
		return b.restCoder(t, c, named, rest)
	}
	return coder{c.encode, c.decode}
}

// locate returns the way to a member of the struct t, and its type.
func locate(t reflect.Type, index []int) (location, reflect.Type) {
	var l location
	for _, i := range index {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
			l.through, l.offset = append(l.through, embedded{l.offset, t}), 0
		}
		field := t.Field(i)
		t, l.offset = field.Type, l.offset+field.Offset
	}
	return l, t
}

func (c *structCoder) encode(w *record.Writer, p memory.Address) {
	if !w.Object(&c.written) {
		return
	}
	omits := !c.keyed || !w.KeepEmpty()
	for i := range c.members {
		m := &c.members[i]
		if at := m.find(p); at == nil || m.omit != nil && omits && m.omit(at) {
			w.Omit()
		} else {
			m.encode(w, at)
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
			m.decode(r, m.reach(p))
		}
	}
	r.End()
}

// Field returns a member of the struct v, settable whether or not the structs that it is embedded in are
// exported. It allocates the pointers on the way.
func Field(v reflect.Value, index []int) reflect.Value {
	at, t := locate(v.Type(), index)
	return valueAt(t, at.reach(addressOf(v)))
}

// requirements returns what a payload must have of the named members of the struct t.
func requirements(t reflect.Type, members []fields.Field) (required []fields.Requirement) {
	for i, m := range members {
		if !m.Tag.Required {
			continue
		}
		var pointer []int
		for n := 1; n < len(m.Index); n++ {
			if t.FieldByIndex(m.Index[:n]).Type.Kind() == reflect.Pointer {
				pointer = m.Index[:n]
			}
		}
		kind := t.FieldByIndex(m.Index).Type.Kind()
		nullable := kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map || kind == reflect.Interface
		required = append(required, fields.Require(members, i, nullable, pointer))
	}
	return required
}
