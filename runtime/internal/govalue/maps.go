package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

func (b builder) mapCoder(t reflect.Type) coder {
	m := mapCoder{typ: t, values: reflect.SliceOf(t.Elem()), keys: keysOf(t.Key()), elements: b.elementsOf(t)}
	if t == reflect.TypeFor[map[string]string]() {
		// This common type is ranged over directly, which is twice as fast as through reflect.
		return coder{func(w *record.Writer, p memory.Address) {
			encodeMap(w, *memory.As[map[string]string](p), (*record.Writer).String)
		}, m.decodeMap}
	}
	return coder{m.encodeMap, m.decodeMap}
}

type mapCoder struct {
	typ, values reflect.Type
	keys        *mapKeys
	elements    elements
}

func (c mapCoder) encodeMap(w *record.Writer, p memory.Address) {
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
	if shape, order := record.SortedShape(w); shape != nil && w.Object(shape) {
		// A map among the values would overwrite the writer's order.
		kept := record.Borrow[record.MapKey](w, len(order))
		copy(kept, order)
		for _, k := range kept {
			c.elements.encode(w, memory.Element(values.UnsafePointer(), k.Index, c.elements.size))
		}
		w.End()
	}
}

func (c mapCoder) decodeMap(r *reader.Reader, p memory.Address) {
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

// encodeMap writes m, with encode for each value.
func encodeMap[V any](w *record.Writer, m map[string]V, encode func(*record.Writer, V)) {
	if m == nil {
		w.Null()
	} else if keys, values := Sort(w, m); keys != nil && w.Object(record.ShapeOf(w, keys)) {
		for _, v := range values {
			encode(w, v)
		}
		w.End()
	}
}

// Sort returns the names of the keys of m in order, or nil if w has failed, and copies of its values in that
// order. The names are distinct and in UTF-8. Both results are valid until w is reset.
func Sort[M ~map[K]V, K comparable, V any](w *record.Writer, m M) (sorted []string, values []V) {
	both := record.Borrow[V](w, 2*len(m))
	unsorted, values := both[:0], both[len(m):]
	var order []record.MapKey
	if t := reflect.TypeFor[K](); t.Kind() == reflect.String {
		given, valid := record.NameSpace(w, len(m))[:0], true
		for k, v := range m {
			name := *memory.As[string](memory.AddressOf(&k))
			given, unsorted, valid = append(given, name), append(unsorted, v), valid && (scalar.IsASCII(name) || scalar.ValidUTF8(name))
		}
		sorted, order = record.SortNames(w, given)
		if !valid {
			sorted = namesOf(record.ShapeOf(w, sorted))
		}
	} else {
		keys, key := keysOf(t), &record.Borrow[K](w, 1)[0]
		for k, v := range m {
			*key = k
			if !keys.Add(w, memory.AddressOf(key)) {
				return nil, nil
			}
			unsorted = append(unsorted, v)
		}
		var shape *names.Shape
		shape, order = record.SortedShape(w)
		sorted = namesOf(shape)
	}
	for i := range values {
		values[i] = unsorted[order[i].Index]
	}
	return sorted, values
}

func namesOf(s *names.Shape) []string {
	switch {
	case s == nil:
		return nil
	case s.Names == nil:
		return []string{}
	}
	return s.Names
}

// DecodeMap adds the members of the next value to *m. For each, element decodes the value into a
// zero V.
func DecodeMap[M ~map[K]V, K comparable, V any](r *reader.Reader, m *M, element func(*V) bool) {
	if reader.Null(r) || reader.None(r, nil) {
		*m = nil
		return
	}
	members, present, ok := reader.Members(r, "a map")
	if !ok {
		return
	}
	if *m == nil {
		*m = make(M, present)
	}
	type entry struct {
		key   K
		value V
	}
	keys, e := keysOf(reflect.TypeFor[K]()), new(entry)
	for _, name := range members {
		if !r.Present() {
			continue
		}
		if !element(&e.value) || !keys.Parse(r, name, memory.AddressOf(&e.key)) {
			break
		}
		(*m)[e.key] = e.value
		*e = entry{}
	}
	r.End()
}
