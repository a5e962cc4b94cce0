package delta

import (
	"encoding"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// keyAt is a deltawire.KeyFinder.
func (p *Producer[T]) keyAt(names []string) []string {
	if key := p.request.Config.Delta.Key; key != nil {
		return key
	}
	key := []string{govalue.KeyAt(p.form.Type, names)}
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
			// Each of the rows is a struct, since any other may have any path.
			members := strings.Join(writtenAs(rows[0]).names, ", ")
			return fault.New(fault.UnknownField, "the key %s leads to no scalar in a row; the members of %v are %s", fault.Excerpt(path), rows[0], members)
		}
	}
	return nil
}

// rowTypes returns what a row may be, in the lists and maps that objects lead to from t. isRow says that
// t is itself a value of a map.
func rowTypes(t reflect.Type, isRow bool, seen map[reflect.Type]bool) (rows []reflect.Type) {
	w := writtenAs(t)
	if w.kind == reflect.Interface || isRow && w.names != nil {
		rows = append(rows, w.Type)
	}
	if w.kind == reflect.Slice {
		// The rows of a list are not searched for more lists.
		if row := writtenAs(w.Elem()); row.kind == reflect.Interface || row.names != nil {
			rows = append(rows, row.Type)
		}
	}
	if !seen[w.Type] {
		seen[w.Type] = true
		for _, member := range w.types {
			rows = append(rows, rowTypes(member, w.kind == reflect.Map, seen)...)
		}
	}
	return rows
}

func leadsToScalar(t reflect.Type, path []string) bool {
	w := writtenAs(t)
	if w.kind == reflect.Interface || len(path) == 0 {
		return w.kind == reflect.Interface || w.kind == reflect.String
	}
	i := slices.Index(w.names, path[0])
	return slices.Contains(w.names, "") || i >= 0 && leadsToScalar(w.types[i], path[1:])
}

// written is what the values of a type are written as.
type written struct {
	reflect.Type // without pointers
	// kind is String for any scalar, Slice for any list, and Interface if only a value can tell.
	kind reflect.Kind
	// names and types are the members of a struct or a map. The name "" stands for any.
	names []string
	types []reflect.Type
}

func writtenAs(t reflect.Type) written {
	t, _ = reader.Pointee(t)
	w := written{Type: t, kind: reflect.String}
	switch kind := t.Kind(); {
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return w
	case kind == reflect.Interface || govalue.Marshals(t) || govalue.HandWritten(t):
		w.kind = reflect.Interface
	case kind == reflect.Array || kind == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		w.kind = reflect.Slice
	case kind == reflect.Map:
		w.kind, w.names, w.types = kind, []string{""}, []reflect.Type{t.Elem()}
	case kind == reflect.Struct:
		row := govalue.RowOf(t)
		w.kind, w.names, w.types = kind, row.Columns, row.Types
	}
	return w
}
