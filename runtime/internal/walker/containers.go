package walker

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/gcfgen/gcfgen/runtime/internal/gomap"
	"github.com/gcfgen/gcfgen/runtime/internal/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/writer"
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
			} else if r.Present() {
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
	if !marshals(t.Elem()) {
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

func (b builder) mapCoder(t reflect.Type) coder {
	m := mapCoder{typ: t, values: reflect.SliceOf(t.Elem()), keys: gomap.KeysOf(t.Key()), elements: b.elementsOf(t)}
	if encode, ok := commonMaps[t]; ok {
		return coder{encode, m.decodeMap}
	}
	return coder{m.encodeMap, m.decodeMap}
}

// commonMaps are ranged over directly, which is twice as fast as through reflect.
var commonMaps = map[reflect.Type]encoder{
	reflect.TypeFor[map[string]string]():  mapOf((*writer.Writer).String),
	reflect.TypeFor[map[string]bool]():    mapOf((*writer.Writer).Bool),
	reflect.TypeFor[map[string]float64](): mapOf((*writer.Writer).Float64),
	reflect.TypeFor[map[string]int64]():   mapOf((*writer.Writer).Int),
	reflect.TypeFor[map[string]int]():     mapOf(func(w *writer.Writer, n int) { w.Int(int64(n)) }),
}

func mapOf[V any](encode func(*writer.Writer, V)) encoder {
	return func(w *writer.Writer, p unsafe.Pointer) {
		if values, ok := gomap.Encode(w, *(*map[string]V)(p)); ok {
			for _, v := range values {
				encode(w, v)
			}
			w.End()
		}
	}
}

type mapCoder struct {
	typ, values reflect.Type
	keys        *gomap.Keys
	elements    elements
}

func (c mapCoder) encodeMap(w *writer.Writer, p unsafe.Pointer) {
	m := valueAt(c.typ, p)
	if m.IsNil() {
		w.Null()
		return
	}
	key, values := reflect.New(c.typ.Key()), reflect.MakeSlice(c.values, m.Len(), m.Len())
	for i, entry := 0, m.MapRange(); entry.Next(); i++ {
		key.Elem().SetIterKey(entry)
		values.Index(i).SetIterValue(entry)
		if !c.keys.Add(w, key.UnsafePointer()) {
			return
		}
	}
	if order, ok := writer.SortedObject(w); ok {
		// A map among the values would overwrite the writer's order.
		kept := writer.Borrow[writer.MapKey](w, len(order))
		copy(kept, order)
		for _, k := range kept {
			c.elements.encode(w, c.elements.at(values.UnsafePointer(), k.Index))
		}
		w.End()
	}
}

func (c mapCoder) decodeMap(r *reader.Reader, p unsafe.Pointer) {
	m := valueAt(c.typ, p)
	if reader.Null(r) {
		m.SetZero()
		return
	}
	names, ok := reader.Members(r, "a map")
	if !ok {
		return
	}
	defer r.End()
	if m.IsNil() {
		m.Set(reflect.MakeMapWithSize(c.typ, reader.CountPresent(r, len(names))))
	}
	key, value := reflect.New(c.typ.Key()), reflect.New(c.typ.Elem())
	for _, name := range names {
		if !r.Present() {
			continue
		}
		if c.elements.decode(r, value.UnsafePointer()); !c.keys.Parse(r, name, key.UnsafePointer()) {
			return
		}
		m.SetMapIndex(key.Elem(), value.Elem())
		key.Elem().SetZero()
		value.Elem().SetZero()
	}
}
