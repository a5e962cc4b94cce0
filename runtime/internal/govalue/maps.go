package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

func (b builder) mapCoder(t reflect.Type) coder {
	m := mapCoder{typ: t, values: reflect.SliceOf(t.Elem()), keys: keysOf(t.Key()), elements: b.elementsOf(t)}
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
	return func(w *writer.Writer, p rawmem.Address) {
		if values, ok := beginMap(w, *rawmem.As[map[string]V](p)); ok {
			for _, v := range values {
				encode(w, v)
			}
			w.End()
		}
	}
}

type mapCoder struct {
	typ, values reflect.Type
	keys        *mapKeys
	elements    elements
}

func (c mapCoder) encodeMap(w *writer.Writer, p rawmem.Address) {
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
	if shape, order := writer.SortedShape(w); shape != nil && w.Object(shape) {
		// A map among the values would overwrite the writer's order.
		kept := writer.Borrow[writer.MapKey](w, len(order))
		copy(kept, order)
		for _, k := range kept {
			c.elements.encode(w, rawmem.Element(values.UnsafePointer(), k.Index, c.elements.size))
		}
		w.End()
	}
}

func (c mapCoder) decodeMap(r *reader.Reader, p rawmem.Address) {
	m := valueAt(c.typ, p)
	if reader.Null(r) || reader.None(r, nil) {
		m.SetZero()
		return
	}
	names, present, ok := reader.Members(r, "a map")
	if !ok {
		return
	}
	defer r.End()
	if m.IsNil() {
		m.Set(reflect.MakeMapWithSize(c.typ, present))
	}
	key, value := reflect.New(c.typ.Key()), reflect.New(c.typ.Elem())
	for _, name := range names {
		if !r.Present() {
			continue
		}
		c.elements.decode(r, value.UnsafePointer())
		if !c.keys.Parse(r, name, key.UnsafePointer()) {
			return
		}
		m.SetMapIndex(key.Elem(), value.Elem())
		key.Elem().SetZero()
		value.Elem().SetZero()
	}
}
