package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

func (b builder) pointerCoder(t reflect.Type) coder {
	if end, _ := reader.Pointee(t); end.Kind() == reflect.Pointer {
		return refuse(unfit(`%v points only to itself; tag the field gcf:"-"`, t))
	}
	return pointerTo(t.Elem(), behindPointer(t.Elem(), b.coder(t.Elem())))
}

func pointerTo(elem reflect.Type, c *coder) coder {
	size := elem.Size()
	return coder{
		encode: func(w *record.Writer, p memory.Address) {
			if target := *memory.As[memory.Address](p); target == nil {
				w.Null()
			} else {
				c.encode(w, target)
			}
		},
		decode: func(r *reader.Reader, p memory.Address) {
			if reader.Null(r) || reader.None(r, elem) {
				*memory.As[memory.Address](p) = nil
			} else if r.Present() && reader.SpendPointer(r, size) {
				if target := memory.As[memory.Address](p); *target == nil {
					*target = reader.SharedTarget(r, elem)
				}
				c.decode(r, allocate(elem, p))
			}
		},
	}
}

// allocate returns the target of the pointer at p, which it sets to a new elem if it is nil.
func allocate(elem reflect.Type, p memory.Address) memory.Address {
	target := memory.As[memory.Address](p)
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

func (e elements) encodeAll(w *record.Writer, first memory.Address, n int) {
	if w.Array() {
		for i := range n {
			e.encode(w, memory.Element(first, i, e.size))
		}
		w.End()
	}
}

func (e elements) decodeAll(r *reader.Reader, first memory.Address, n int) {
	for i := range n {
		e.decode(r, memory.Element(first, i, e.size))
	}
	r.End()
}

func (b builder) sliceCoder(t reflect.Type) coder {
	e, elem := b.elementsOf(t), t.Elem()
	c := coder{
		encode: func(w *record.Writer, p memory.Address) {
			if first, n := memory.Slice(p); first == nil {
				w.Null()
			} else {
				e.encodeAll(w, first, n)
			}
		},
		decode: func(r *reader.Reader, p memory.Address) {
			if reader.Null(r) || reader.None(r, nil) {
				valueAt(t, p).SetZero()
				return
			}
			reader.Unbracket(r, elem)
			if n, ok := reader.Elements(r); ok {
				e.decodeAll(r, resize(valueAt(t, p), n), n)
			}
		},
	}
	if elem.Kind() != reflect.Uint8 {
		return c
	}
	if IsBytes(t) {
		c.encode = func(w *record.Writer, p memory.Address) { w.Bytes(*memory.As[[]byte](p)) }
	}
	asArray := c.decode
	c.decode = func(r *reader.Reader, p memory.Address) {
		if reader.IsArray(r) {
			asArray(r, p)
		} else {
			reader.Bytes(r, memory.As[[]byte](p))
		}
	}
	return c
}

// IsBytes reports whether t is written in base64.
func IsBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && !Marshals(t.Elem())
}

// resize gives the slice s n zero elements, and returns the address of the first.
func resize(s reflect.Value, n int) memory.Address {
	if s.IsNil() || s.Cap() < n {
		s.Set(reflect.MakeSlice(s.Type(), n, n))
	} else {
		s.SetLen(n)
		s.Clear()
	}
	return s.UnsafePointer()
}

func (b builder) arrayCoder(t reflect.Type) coder {
	e, elem, length := b.elementsOf(t), t.Elem(), t.Len()
	return coder{
		encode: func(w *record.Writer, p memory.Address) { e.encodeAll(w, p, length) },
		decode: func(r *reader.Reader, p memory.Address) {
			if n, ok := reader.FixedElements(r, elem, length); ok {
				valueAt(t, p).Slice(n, length).Clear()
				e.decodeAll(r, p, n)
			}
		},
	}
}
