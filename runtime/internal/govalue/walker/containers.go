package walker

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
)

func (b builder) pointerCoder(t reflect.Type) coder {
	var chain []reflect.Type
	for e := t; e.Kind() == reflect.Pointer; e = e.Elem() {
		if slices.Contains(chain, e) {
			return refuse(`%v points only to itself; tag the field gcf:"-"`, t)
		}
		chain = append(chain, e)
	}
	return pointerTo(t.Elem(), behindPointer(t.Elem(), b.coder(t.Elem())))
}

func pointerTo(elem reflect.Type, c *coder) coder {
	size := elem.Size()
	return coder{
		encode: func(w *writer.Writer, p unsafe.Pointer) {
			if target := *(*unsafe.Pointer)(p); target == nil {
				w.Null()
			} else {
				c.encode(w, target)
			}
		},
		decode: func(r *reader.Reader, p unsafe.Pointer) {
			if reader.Null(r) {
				*(*unsafe.Pointer)(p) = nil
			} else if r.Present() && reader.SpendPointer(r, size) {
				c.decode(r, allocate(elem, p))
			}
		},
	}
}

// allocate returns the target of the pointer at p, which it sets to a new elem if it is nil.
func allocate(elem reflect.Type, p unsafe.Pointer) unsafe.Pointer {
	target := (*unsafe.Pointer)(p)
	if *target == nil {
		*target = reflect.New(elem).UnsafePointer()
	}
	return *target
}

// elements walks values that lie side by side.
type elements struct {
	*coder
	size uintptr
}

func (b builder) elementsOf(t reflect.Type) elements {
	return elements{b.coder(t.Elem()), t.Elem().Size()}
}

func (e elements) at(first unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(i)*e.size)
}

func (e elements) encodeAll(w *writer.Writer, first unsafe.Pointer, n int) {
	if w.Array() {
		for i := range n {
			e.encode(w, e.at(first, i))
		}
		w.End()
	}
}

func (e elements) decodeAll(r *reader.Reader, first unsafe.Pointer, n int) {
	for i := range n {
		e.decode(r, e.at(first, i))
	}
	r.End()
}

func (b builder) sliceCoder(t reflect.Type) coder {
	e := b.elementsOf(t)
	c := coder{
		encode: func(w *writer.Writer, p unsafe.Pointer) {
			// Every slice has the same header.
			if s := *(*[]struct{})(p); s == nil {
				w.Null()
			} else {
				e.encodeAll(w, unsafe.Pointer(unsafe.SliceData(s)), len(s))
			}
		},
		decode: func(r *reader.Reader, p unsafe.Pointer) {
			if reader.Null(r) {
				valueAt(t, p).SetZero()
			} else if n, ok := reader.Elements(r, "a slice"); ok {
				e.decodeAll(r, resize(valueAt(t, p), n), n)
			}
		},
	}
	if t.Elem().Kind() != reflect.Uint8 {
		return c
	}
	if !Marshals(t.Elem()) {
		c.encode = func(w *writer.Writer, p unsafe.Pointer) { w.Bytes(*(*[]byte)(p)) }
	}
	asArray := c.decode
	c.decode = func(r *reader.Reader, p unsafe.Pointer) {
		if reader.IsArray(r) {
			asArray(r, p)
		} else {
			reader.Bytes(r, (*[]byte)(p))
		}
	}
	return c
}

// resize gives the slice s n zero elements, and returns the address of the first.
func resize(s reflect.Value, n int) unsafe.Pointer {
	if s.IsNil() || s.Cap() < n {
		s.Set(reflect.MakeSlice(s.Type(), n, n))
	} else {
		s.SetLen(n)
		s.Clear()
	}
	return s.UnsafePointer()
}

func (b builder) arrayCoder(t reflect.Type) coder {
	e, length := b.elementsOf(t), t.Len()
	return coder{
		encode: func(w *writer.Writer, p unsafe.Pointer) { e.encodeAll(w, p, length) },
		decode: func(r *reader.Reader, p unsafe.Pointer) {
			if n, ok := reader.FixedElements(r, length); ok {
				valueAt(t, p).Slice(n, length).Clear()
				e.decodeAll(r, p, n)
			}
		},
	}
}
