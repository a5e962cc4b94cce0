// Package gomap encodes and decodes Go maps, with encoding/json's rules for their keys.
package gomap

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// Encode starts an object with the keys of m and returns copies of its values, in the order in
// which they are due. If it reports true, the caller writes them and then calls End.
func Encode[M ~map[K]V, K comparable, V any](w *writer.Writer, m M) ([]V, bool) {
	if m == nil {
		w.Null()
		return nil, false
	}
	both := writer.Borrow[V](w, 2*len(m))
	unsorted, values := both[:0], both[len(m):]
	if t := reflect.TypeFor[K](); t.Kind() == reflect.String {
		for k, v := range m {
			writer.AddKey(w, *rawmem.As[string](rawmem.AddressOf(&k)))
			unsorted = append(unsorted, v)
		}
	} else {
		keys, key := KeysOf(t), &writer.Borrow[K](w, 1)[0]
		for k, v := range m {
			*key = k
			if !keys.Add(w, rawmem.AddressOf(key)) {
				return nil, false
			}
			unsorted = append(unsorted, v)
		}
	}
	order, ok := writer.SortedObject(w)
	for i := range values {
		values[i] = unsorted[order[i].Index]
	}
	return values, ok
}

// Decode adds the members of the next value to *m. For each, element decodes the value into a
// zero V.
func Decode[M ~map[K]V, K comparable, V any](r *reader.Reader, m *M, element func(*V) bool) {
	if reader.Null(r) || reader.None(r, nil) {
		*m = nil
		return
	}
	names, present, ok := reader.Members(r, "a map")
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
	keys, e := KeysOf(reflect.TypeFor[K]()), reader.Borrow[entry](r)
	for _, name := range names {
		if !r.Present() {
			continue
		}
		if !element(&e.value) || !keys.Parse(r, name, rawmem.AddressOf(&e.key)) {
			break
		}
		(*m)[e.key] = e.value
		*e = entry{}
	}
	reader.GiveBack(r, e)
	r.End()
}
