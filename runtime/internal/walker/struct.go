package walker

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
	"github.com/gcfgen/gcfgen/runtime/internal/writer"
)

// member is a field of a struct, perhaps promoted from one that it embeds.
type member struct {
	*coder
	through []embedded // the pointers on the way to it
	offset  uintptr    // from the last of those
	omit    func(unsafe.Pointer) bool
}

// embedded is an embedded pointer to a struct.
type embedded struct {
	offset uintptr
	elem   reflect.Type
}

type structCoder struct {
	shape   shape.Shape
	members []member
}

func (b builder) structCoder(t reflect.Type) coder {
	var src structSource
	found, clashes := fields.Of[reflect.Type](&src, t)
	if src.err != nil {
		return refuse("%v.%s: %w", src.owner, src.field, src.err)
	}
	for _, clash := range clashes {
		if slices.ContainsFunc(clash.Fields, func(f fields.Field) bool { return f.Tag.HasGCF }) {
			return refuse("%v has several fields named %q; rename one in its gcf tag", t, clash.Name)
		}
	}
	c := new(structCoder)
	for _, f := range found {
		c.shape.Names = append(c.shape.Names, f.Name)
		c.members = append(c.members, b.member(t, f))
	}
	return coder{c.encode, c.decode}
}

func (b builder) member(t reflect.Type, f fields.Field) member {
	var m member
	for _, i := range f.Index {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
			m.through, m.offset = append(m.through, embedded{m.offset, t}), 0
		}
		field := t.Field(i)
		t, m.offset = field.Type, m.offset+field.Offset
	}
	if m.omit = omission(t, f.Tag); f.Tag.String {
		m.coder = b.quotedCoder(t)
	} else {
		m.coder = b.coder(t)
	}
	return m
}

func (c *structCoder) encode(w *writer.Writer, p unsafe.Pointer) {
	if !w.Object(&c.shape) {
		return
	}
	for i := range c.members {
		m := &c.members[i]
		if at := m.find(p); at == nil || m.omit != nil && m.omit(at) {
			w.Omit()
		} else {
			m.encode(w, at)
		}
	}
	w.End()
}

// find returns the address of m in the struct at p, or nil if a pointer on the way is.
func (m *member) find(p unsafe.Pointer) unsafe.Pointer {
	for _, e := range m.through {
		if p = *(*unsafe.Pointer)(unsafe.Add(p, e.offset)); p == nil {
			return nil
		}
	}
	return unsafe.Add(p, m.offset)
}

func (c *structCoder) decode(r *reader.Reader, p unsafe.Pointer) {
	if !r.Object(&c.shape) {
		return
	}
	for i := range c.members {
		if !r.Present() {
			continue
		}
		m, owner := &c.members[i], p
		for _, e := range m.through {
			owner = allocate(e.elem, unsafe.Add(owner, e.offset))
		}
		m.decode(r, unsafe.Add(owner, m.offset))
	}
	r.End()
}

// structSource describes structs to package fields, and keeps the first fault in their tags.
type structSource struct {
	err   error
	owner reflect.Type
	field string
}

func (s *structSource) Fields(t reflect.Type) []fields.Declared[reflect.Type] {
	var declared []fields.Declared[reflect.Type]
	for f := range t.Fields() {
		parsed, err := tag.Parse(f.Tag.Get("gcf"), f.Tag.Get("json"))
		if err != nil && s.err == nil {
			s.err, s.owner, s.field = err, t, f.Name
		}
		d := fields.Declared[reflect.Type]{Name: f.Name, Exported: f.IsExported(), Tag: parsed}
		inner := f.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		if f.Anonymous && inner.Kind() == reflect.Struct {
			d.Embeds = inner
		}
		declared = append(declared, d)
	}
	return declared
}
