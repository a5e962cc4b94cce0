package govalue

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// Form is what a type tells of how its values are written. Streams, groups and deltas find their rows by it.
// Callers share its slices.
type Form struct {
	Type reflect.Type // without pointers
	// Kind is String for any scalar, Slice for any list, Struct, Map, or Interface if only a value can tell.
	Kind reflect.Kind
	// Names are the members in the order in which they are written. The name "" stands for any: a map has
	// only that, and a struct has it for a field that holds the rest.
	Names []string
	Types []reflect.Type // of those members, or of the elements of a list
	// Flat says which members fit a cell. One of the kind Interface passes for a scalar.
	Flat []bool
	// Key is the member that is tagged "key", or "".
	Key string
	// Open says that values may differ in their member names.
	Open bool
	// Sparse says that some member is omitted, whatever its tag says, when an embedded pointer is nil.
	Sparse bool
	// BadTags is the first fault in a struct's tags. NotFlat is that, or why the type is no row of cells.
	BadTags, NotFlat *fault.Error
}

var forms memory.Memo[reflect.Type, Form]

// FormOf describes t, or what it points to.
func FormOf(t reflect.Type) Form {
	f := forms.Get(t, newForm)
	f.BadTags, f.NotFlat = fresh(f.BadTags), fresh(f.NotFlat)
	return f
}

// kindOf returns the Type and the Kind of the form of t.
func kindOf(t reflect.Type) (reflect.Type, reflect.Kind) {
	t, _ = reader.Pointee(t)
	switch kind := t.Kind(); {
	case hasText(t), IsBytes(t) && !Marshals(t):
	case Marshals(t), kind == reflect.Interface:
		return t, reflect.Interface
	case kind == reflect.Slice, kind == reflect.Array:
		return t, reflect.Slice
	case kind == reflect.Struct, kind == reflect.Map:
		return t, kind
	}
	return t, reflect.String
}

func newForm(t reflect.Type) Form {
	t, kind := kindOf(t)
	f := Form{Type: t, Kind: kind, NotFlat: unfit("%v is not a struct, or has its own marshaler", t)}
	switch kind {
	case reflect.Slice:
		f.Types = []reflect.Type{t.Elem()}
	case reflect.Map:
		f.Names, f.Types = []string{""}, []reflect.Type{t.Elem()}
	case reflect.Struct:
		f.addMembers()
	}
	f.Open = kind == reflect.Interface || slices.Contains(f.Names, "") || has[json.Marshaler](t) && t != timeType
	return f
}

func (f *Form) addMembers() {
	members, err := Members(f.Type)
	if err == nil && len(members) == 0 {
		err = unfit("%v has no exported field", f.Type)
	}
	f.BadTags, f.NotFlat = err, err
	for _, m := range members {
		at := locate(f.Type, m.Index)
		_, kind := kindOf(at.typ)
		flat := (kind == reflect.String || kind == reflect.Interface) && !isRest(m) && !names.HasSeparator(m.Name)
		if !flat && f.NotFlat == nil {
			const problem = `%v is not a flat row: %s is no scalar, or has a name that would read as a path; tag it gcf:"-", give it a MarshalText method, or rename it`
			f.NotFlat = unfit(problem, f.Type, f.Type.FieldByIndex(m.Index).Name)
		}
		if m.Tag.Key {
			f.Key = m.Name
		}
		f.Names, f.Types, f.Flat = append(f.Names, m.Name), append(f.Types, at.typ), append(f.Flat, flat)
		f.Sparse = f.Sparse || at.through != nil
	}
}

// KeyedSet describes the rows of t, if that is a slice of flat rows with a key and all their members, or a struct
// whose one member is such a slice. name is that member's.
func KeyedSet(t reflect.Type) (name string, row Form, ok bool) {
	if outer := FormOf(t); t.Kind() == reflect.Struct && len(outer.Names) == 1 && outer.BadTags == nil {
		name, t = outer.Names[0], outer.Types[0]
	}
	if t.Kind() != reflect.Slice || Marshals(t) {
		return "", row, false
	}
	row = FormOf(t.Elem())
	return name, row, row.Type == indirect(t.Elem()) && row.NotFlat == nil && row.Key != "" && !row.Sparse
}

// KeyAt returns the name of the field that is tagged "key" in the rows of the list that some
// member names lead to from t, or "" if the types show none.
func KeyAt(t reflect.Type, way []string) string {
	switch f := FormOf(t); {
	case len(way) == 0 && f.Kind == reflect.Slice:
		return FormOf(f.Types[0]).Key
	case len(way) > 0 && f.Kind == reflect.Map:
		return KeyAt(f.Types[0], way[1:])
	case len(way) > 0 && slices.Contains(f.Names, way[0]):
		return KeyAt(f.Types[slices.Index(f.Names, way[0])], way[1:])
	}
	return ""
}

// VisitLists gives visit the path and the element type of each slice in v that is not inside another. Behind a
// nil pointer and in an empty map it goes by the type. v is not cyclic.
func VisitLists(v any, visit func(path []string, elem reflect.Type)) {
	var search func(v reflect.Value, path []string)
	searched := map[reflect.Type]bool{}
	search = func(v reflect.Value, path []string) {
		switch kind := v.Kind(); {
		case !v.IsValid() || Marshals(v.Type()):
		case kind == reflect.Slice:
			visit(slices.Clone(path), v.Type().Elem())
		case (kind == reflect.Pointer && v.IsNil() || kind == reflect.Map && v.Len() == 0) && !searched[v.Type()]:
			searched[v.Type()] = true
			search(reflect.Zero(v.Type().Elem()), append(path, "")) // any name will do where no rows are
		case leadsOn(v):
			search(v.Elem(), path)
		case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
			for _, key := range sortedKeys(v) {
				search(v.MapIndex(key), append(path, key.String()))
			}
		case kind == reflect.Struct:
			members, _ := Members(v.Type()) // encoding reports a fault
			for _, m := range members {
				switch field, err := v.FieldByIndexErr(m.Index); {
				case err != nil: // behind an embedded pointer that is nil
					search(reflect.Zero(reflect.PointerTo(v.Type().FieldByIndex(m.Index).Type)), append(path, m.Name))
				case isRest(m): // its members are those of the struct
					search(field, path)
				default:
					search(field, append(path, m.Name))
				}
			}
		}
	}
	search(reflect.ValueOf(v), nil)
}

// sortedKeys returns the keys of m, which are strings.
func sortedKeys(m reflect.Value) []reflect.Value {
	return slices.SortedFunc(m.Seq(), func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
}
