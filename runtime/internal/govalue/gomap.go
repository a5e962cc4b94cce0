package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scan"
)

// beginMap starts an object with the keys of m and returns copies of its values, in the order in
// which they are due. If it reports true, the caller writes them and then calls End.
func beginMap[M ~map[K]V, K comparable, V any](w *writer.Writer, m M) ([]V, bool) {
	if m == nil {
		w.Null()
		return nil, false
	}
	keys, values := Sort(w, m)
	return values, keys != nil && w.Object(writer.ShapeOf(w, keys))
}

// Sort returns the names of the keys of m in order, or nil if w has failed, and copies of its values in that
// order. The names are distinct and in UTF-8. Both results are valid until w is reset.
func Sort[M ~map[K]V, K comparable, V any](w *writer.Writer, m M) (sorted []string, values []V) {
	both := writer.Borrow[V](w, 2*len(m))
	unsorted, values := both[:0], both[len(m):]
	var order []writer.MapKey
	if t := reflect.TypeFor[K](); t.Kind() == reflect.String {
		given, valid := writer.NameSpace(w, len(m))[:0], true
		for k, v := range m {
			name := *rawmem.As[string](rawmem.AddressOf(&k))
			given, unsorted, valid = append(given, name), append(unsorted, v), valid && (scan.IsASCII(name) || scan.ValidUTF8(name))
		}
		sorted, order = writer.SortNames(w, given)
		if !valid {
			sorted = namesOf(writer.ShapeOf(w, sorted))
		}
	} else {
		keys, key := keysOf(t), &writer.Borrow[K](w, 1)[0]
		for k, v := range m {
			*key = k
			if !keys.Add(w, rawmem.AddressOf(key)) {
				return nil, nil
			}
			unsorted = append(unsorted, v)
		}
		var shape *names.Shape
		shape, order = writer.SortedShape(w)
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
	keys, e := keysOf(reflect.TypeFor[K]()), reader.Borrow[entry](r)
	for _, name := range members {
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
