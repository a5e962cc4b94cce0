package govalue

import (
	"cmp"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// mapCoder is given the Coder of the values.
func mapCoder(t reflect.Type, c *Coder) (encoder, decoder) {
	list := reflect.SliceOf(c.Type)
	encode := func(w *record.Writer, p memory.Address) { c.encodeEntries(w, valueAt(t, p), list) }
	if t == reflect.TypeFor[map[string]string]() {
		// This common type is ranged over directly, which is twice as fast as through reflect.
		encode = func(w *record.Writer, p memory.Address) {
			encodeMap(w, *memory.As[map[string]string](p), (*record.Writer).String)
		}
	}
	return encode, func(r *reader.Reader, p memory.Address) { c.decodeEntries(r, valueAt(t, p)) }
}

// encodeEntries writes the map m. list is the type of a slice of its values.
func (c *Coder) encodeEntries(w *record.Writer, m reflect.Value, list reflect.Type) {
	if m.IsNil() {
		w.Null()
		return
	}
	key, values := reflect.New(m.Type().Key()).Elem(), reflect.MakeSlice(list, m.Len(), m.Len())
	given := record.Borrow[string](w, m.Len())
	for i, entry := 0, m.MapRange(); entry.Next(); i++ {
		key.SetIterKey(entry)
		values.Index(i).SetIterValue(entry)
		name, ok := keyName(w, key)
		if !ok {
			return
		}
		given[i] = name
	}
	sorted, order := record.SortNames(w, given)
	if shape := record.ShapeOf(w, sorted); shape != nil && w.Object(shape) {
		// A copy, since a map among the values would overwrite the writer's order.
		for _, k := range record.Copy(w, order) {
			c.Encode(w, memory.Element(values.UnsafePointer(), k.Index, c.Type.Size()))
		}
		w.End()
	}
}

// decodeEntries is DecodeMap by reflection.
func (c *Coder) decodeEntries(r *reader.Reader, m reflect.Value) {
	if reader.Null(r) || reader.None(r, nil) {
		m.SetZero()
		return
	}
	members, present, ok := reader.Members(r, "a map")
	if !ok {
		return
	}
	if m.IsNil() {
		m.Set(reflect.MakeMapWithSize(m.Type(), present))
	}
	key, value := reflect.New(m.Type().Key()), reflect.New(c.Type)
	for _, name := range members {
		if !r.Present() {
			continue
		}
		c.Decode(r, value.UnsafePointer())
		if !parseKey(r, name, key.Interface()) {
			break
		}
		m.SetMapIndex(key.Elem(), value.Elem())
		key.Elem().SetZero()
		value.Elem().SetZero()
	}
	r.End()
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

// noShape stands in for the shape of a map whose keys have failed.
var noShape names.Shape

// Sort returns the names of the keys of m in order, or nil if w has failed, and copies of its values in that
// order. The names are distinct and in UTF-8. Both results are valid until w is reset.
func Sort[M ~map[K]V, K comparable, V any](w *record.Writer, m M) (sorted []string, values []V) {
	both := record.Borrow[V](w, 2*len(m))
	unsorted, values := both[:0], both[len(m):]
	// Strings are distinct as they are, unless they must be made valid.
	given, distinct := record.Borrow[string](w, len(m))[:0], reflect.TypeFor[K]().Kind() == reflect.String || len(m) == 0
	if distinct {
		for k, v := range m {
			name := *memory.As[string](memory.AddressOf(&k))
			given, unsorted, distinct = append(given, name), append(unsorted, v), distinct && (scalar.IsASCII(name) || scalar.ValidUTF8(name))
		}
	} else {
		key := &record.Borrow[K](w, 1)[0]
		for k, v := range m {
			*key = k
			name, ok := keyName(w, reflect.ValueOf(key).Elem())
			if !ok {
				return nil, nil
			}
			given, unsorted = append(given, name), append(unsorted, v)
		}
	}
	sorted, order := record.SortNames(w, given)
	if !distinct {
		sorted = cmp.Or(record.ShapeOf(w, sorted), &noShape).Names
	}
	for i := range values {
		values[i] = unsorted[order[i].Index]
	}
	return sorted, values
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
	e := new(entry)
	for _, name := range members {
		if !r.Present() {
			continue
		}
		if !element(&e.value) || !parseKey(r, name, &e.key) {
			break
		}
		(*m)[e.key] = e.value
		*e = entry{}
	}
	r.End()
}
