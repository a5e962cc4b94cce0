package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// Each of these functions is given the Coder of the target or the elements.

func pointerCoder(c *Coder) (encoder, decoder) {
	elem, size := c.Type, c.Type.Size()
	if end, _ := reader.Pointee(elem); end.Kind() == reflect.Pointer {
		return refuse(unfit(`%v points only to itself; tag the field gcf:"-"`, end))
	}
	encode := func(w *record.Writer, p memory.Address) {
		if target := *memory.As[memory.Address](p); target == nil {
			w.Null()
		} else {
			c.Encode(w, target)
		}
	}
	inner := c.behindPointer()
	decode := func(r *reader.Reader, p memory.Address) {
		target := memory.As[memory.Address](p)
		if reader.Null(r) || reader.None(r, elem) {
			*target = nil
		} else if r.Present() && reader.SpendPointer(r, size) {
			if *target == nil {
				*target = reader.SharedTarget(r, elem)
			}
			inner.Decode(r, allocate(elem, p))
		}
	}
	return encode, decode
}

// allocate returns the target of the pointer at p, which it sets to a new elem if it is nil.
func allocate(elem reflect.Type, p memory.Address) memory.Address {
	target := memory.As[memory.Address](p)
	if *target == nil {
		*target = reflect.New(elem).UnsafePointer()
	}
	return *target
}

// allocateAll is allocate for all the pointers, if any, that lead on from the value of type t at p.
func allocateAll(t reflect.Type, p memory.Address) memory.Address {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
		p = allocate(t, p)
	}
	return p
}

// encodeAll writes n values that lie side by side, as an array.
func (c *Coder) encodeAll(w *record.Writer, first memory.Address, n int, size uintptr) {
	if w.Array() {
		for i := range n {
			c.Encode(w, memory.Element(first, i, size))
		}
		w.End()
	}
}

// decodeAll fills n such values from an open array, and closes it.
func (c *Coder) decodeAll(r *reader.Reader, first memory.Address, n int, size uintptr) {
	for i := range n {
		c.Decode(r, memory.Element(first, i, size))
	}
	r.End()
}

func sliceCoder(t reflect.Type, c *Coder) (encoder, decoder) {
	size, ofBytes := c.Type.Size(), c.Type.Kind() == reflect.Uint8
	encode := func(w *record.Writer, p memory.Address) {
		if first, n := memory.Slice(p); first == nil {
			w.Null()
		} else {
			c.encodeAll(w, first, n, size)
		}
	}
	if IsBytes(t) {
		encode = func(w *record.Writer, p memory.Address) { w.Bytes(*memory.As[[]byte](p)) }
	}
	decode := func(r *reader.Reader, p memory.Address) {
		switch {
		case ofBytes && !reader.IsArray(r): // base64 is read even into bytes that have methods
			reader.Bytes(r, memory.As[[]byte](p))
		case reader.Null(r) || reader.None(r, nil):
			valueAt(t, p).SetZero()
		default:
			reader.Unbracket(r, c.Type)
			if n, ok := reader.Elements(r); ok {
				c.decodeAll(r, resize(valueAt(t, p), n), n, size)
			}
		}
	}
	return encode, decode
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

func arrayCoder(t reflect.Type, c *Coder) (encoder, decoder) {
	length, size := t.Len(), c.Type.Size()
	encode := func(w *record.Writer, p memory.Address) { c.encodeAll(w, p, length, size) }
	decode := func(r *reader.Reader, p memory.Address) {
		if n, ok := reader.FixedElements(r, c.Type, length); ok {
			valueAt(t, p).Slice(n, length).Clear()
			c.decodeAll(r, p, n, size)
		}
	}
	return encode, decode
}
