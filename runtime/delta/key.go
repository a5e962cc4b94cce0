package delta

import (
	"encoding"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// keyAt is a deltawire.KeyFinder.
func (p *Producer[T]) keyAt(way []string) []string {
	if key := p.request.Config.Delta.Key; key != nil {
		return key
	}
	key := []string{govalue.KeyAt(p.form.Type, way)}
	if checkSpelling(key) != nil {
		return nil // no field has the tag, or a header cannot hold its name
	}
	return key
}

// checkSpelling refuses paths that the header of a delta could not hold.
func checkSpelling(paths []string) *fault.Error {
	unfit := func(r rune) bool { return r == ',' || r == '*' || unicode.IsSpace(r) || !unicode.IsPrint(r) }
	for i, path := range paths {
		if slices.Contains(strings.Split(path, "."), "") || strings.ContainsFunc(path, unfit) || slices.Contains(paths[:i], path) {
			return fault.New(fault.UnsupportedValue, "the key %s must be given once, as names joined by dots, without spaces, commas or *", fault.Excerpt(path))
		}
	}
	return nil
}

// checkKey refuses a path that is malformed, or that no row of t can have. It goes by the type alone:
// a value without the path may be another kind of answer, such as a list of errors, which must get through.
func checkKey(t reflect.Type, paths []string) *fault.Error {
	if err := checkSpelling(paths); err != nil || paths == nil {
		return err
	}
	rows := rowTypes(t, false, make(map[reflect.Type]bool))
	for _, path := range paths {
		has := func(row reflect.Type) bool { return leadsToScalar(row, strings.Split(path, ".")) }
		if len(rows) > 0 && !slices.ContainsFunc(rows, has) {
			return wrongKey(path, rows[0])
		}
	}
	return nil
}

// wrongKey takes a struct, since any other row may have any path.
func wrongKey(path string, row reflect.Type) *fault.Error {
	members, _ := govalue.Members(row)
	names := make([]string, len(members))
	for i, m := range members {
		names[i] = m.Name
	}
	return fault.New(fault.UnknownField, "the key %s leads to no scalar in a row; the members of %v are %s", fault.Excerpt(path), row, strings.Join(names, ", "))
}

// rowTypes returns what a row may be, in the lists and maps that objects lead to from t. isRow says that
// t is itself a value of a map.
func rowTypes(t reflect.Type, isRow bool, seen map[reflect.Type]bool) (rows []reflect.Type) {
	t, _ = reader.Pointee(t)
	if isDynamic(t) || isRow && isObject(t) {
		rows = append(rows, t)
	}
	if isDynamic(t) || isScalar(t) || seen[t] {
		return rows
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Struct:
		members, _ := govalue.Members(t)
		for _, m := range members {
			rows = append(rows, rowTypes(t.FieldByIndex(m.Index).Type, false, seen)...)
		}
	case reflect.Map:
		rows = append(rows, rowTypes(t.Elem(), true, seen)...)
	default: // a list, whose rows are not searched for more lists
		if row, _ := reader.Pointee(t.Elem()); isDynamic(row) || isObject(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

func leadsToScalar(t reflect.Type, steps []string) bool {
	t, _ = reader.Pointee(t)
	switch {
	case isDynamic(t):
		return true
	case len(steps) == 0:
		return isScalar(t)
	case !isObject(t) || t.Kind() == reflect.Map:
		return isObject(t)
	}
	members, _ := govalue.Members(t)
	for _, m := range members {
		// The field without a name holds any other member.
		if m.Name == "" || m.Name == steps[0] && leadsToScalar(t.FieldByIndex(m.Index).Type, steps[1:]) {
			return true
		}
	}
	return false
}

// isDynamic reports whether only a value of t shows what it is written as.
func isDynamic(t reflect.Type) bool {
	return t.Kind() == reflect.Interface || (govalue.Marshals(t) || govalue.HandWritten(t)) && !isText(t)
}

func isText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

func isObject(t reflect.Type) bool {
	return !isText(t) && (t.Kind() == reflect.Struct || t.Kind() == reflect.Map)
}

func isScalar(t reflect.Type) bool {
	isList := t.Kind() == reflect.Array || t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8
	return isText(t) || !isObject(t) && !isList
}
