package govalue

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// This file answers what a type says of its rows, for streams, groups and deltas.

// Row describes a struct that is written field by field. Callers share its slices.
type Row struct {
	// Columns are the member names in the order in which they are written, and "" for a field that holds the
	// rest. There are none if the type is no such struct.
	Columns []string
	Types   []reflect.Type
	// Flat says which members fit a cell. An interface or a json.Marshaler passes for a scalar, since only
	// its value can tell.
	Flat []bool
	// Key is the column that is tagged "key", or -1.
	Key int
	// Sparse names a column that is omitted, whatever its tag says, when an embedded pointer is nil.
	Sparse string
	// BadTags is the first fault in the struct's tags. NotFlat is that, or why it is no row of cells.
	BadTags, NotFlat *fault.Error
}

var rows memory.Memo[reflect.Type, Row]

// RowOf describes t, or what it points to.
func RowOf(t reflect.Type) Row {
	row := rows.Get(indirect(t), newRow)
	row.BadTags, row.NotFlat = fresh(row.BadTags), fresh(row.NotFlat)
	return row
}

func newRow(t reflect.Type) Row {
	if t.Kind() != reflect.Struct || Marshals(t) {
		return Row{Key: -1, NotFlat: unfit("%v is not a struct, or has its own marshaler", t)}
	}
	members, err := membersOf(t)
	if err == nil && len(members) == 0 {
		err = unfit("%v has no exported field", t)
	}
	row := Row{Key: roles.Key(members), BadTags: err, NotFlat: err}
	for _, m := range members {
		at, typ := locate(t, m.Index)
		var notFlat *fault.Error
		if !fitsCell(typ) || m.Name == "" {
			notFlat = unfit(`%v is not a flat row: %s is a %v, not a scalar; tag it gcf:"-" or give it a MarshalText method`, t, t.FieldByIndex(m.Index).Name, typ)
		} else if names.HasSeparator(m.Name) {
			notFlat = unfit("%v is not a flat row: the name %q would read as a path; rename it in its gcf tag", t, m.Name)
		}
		if len(at.through) > 0 {
			row.Sparse = m.Name
		}
		row.Columns, row.Types, row.Flat = append(row.Columns, m.Name), append(row.Types, typ), append(row.Flat, notFlat == nil)
		row.NotFlat = cmp.Or(row.NotFlat, notFlat)
	}
	return row
}

func fitsCell(t reflect.Type) bool {
	t, _ = reader.Pointee(t)
	return scalarOf(t.Kind()) != nil || IsBytes(t) || t.Kind() == reflect.Interface || Marshals(t)
}

// TableOf describes t, a slice of flat rows or a struct whose one member is such a slice. name is that member's.
func TableOf(t reflect.Type) (name string, _ Row, _ *fault.Error) {
	if t.Kind() == reflect.Struct {
		if outer := RowOf(t); len(outer.Columns) == 1 && outer.BadTags == nil {
			name, t = outer.Columns[0], outer.Types[0]
		}
	}
	if t.Kind() != reflect.Slice || Marshals(t) {
		return "", Row{}, unfit("%v is not a slice of rows, or has its own marshaler", t)
	}
	row := RowOf(t.Elem())
	return name, row, row.NotFlat
}

// KeyAt returns the name of the field that is tagged "key" in the rows of the list that some
// member names lead to from t, or "" if the types show none.
func KeyAt(t reflect.Type, way []string) string {
	t, _ = reader.Pointee(t)
	switch kind := t.Kind(); {
	case Marshals(t):
	case len(way) == 0 && (kind == reflect.Slice || kind == reflect.Array):
		if row := RowOf(t.Elem()); row.Key >= 0 {
			return row.Columns[row.Key]
		}
	case len(way) > 0 && kind == reflect.Map:
		return KeyAt(t.Elem(), way[1:])
	case len(way) > 0 && slices.Contains(RowOf(t).Columns, way[0]):
		return KeyAt(RowOf(t).Types[slices.Index(RowOf(t).Columns, way[0])], way[1:])
	}
	return ""
}

// VisitLists gives visit the path and the type of each slice in v that is not inside another. Behind a nil
// pointer and in an empty map it goes by the type. v is not cyclic.
func VisitLists(v any, visit func(path []string, t reflect.Type)) {
	var search func(v reflect.Value, path []string)
	searched := map[reflect.Type]bool{}
	searchType := func(t reflect.Type, path []string) {
		if !searched[t] {
			searched[t] = true
			search(reflect.Zero(t), path)
		}
	}
	search = func(v reflect.Value, path []string) {
		switch kind := v.Kind(); {
		case !v.IsValid() || kind != reflect.Interface && Marshals(v.Type()):
		case kind == reflect.Slice:
			visit(slices.Clone(path), v.Type())
		case kind == reflect.Pointer && v.IsNil():
			searchType(v.Type().Elem(), path)
		case leadsOn(v):
			search(v.Elem(), path)
		case kind == reflect.Map && v.Len() == 0:
			searchType(v.Type().Elem(), append(path, ""))
		case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
			for _, key := range sortedKeys(v) {
				search(v.MapIndex(key), append(path, key.String()))
			}
		case kind == reflect.Struct:
			members, _ := membersOf(v.Type()) // encoding reports a fault
			for _, m := range members {
				switch field, err := v.FieldByIndexErr(m.Index); {
				case err != nil:
					searchType(v.Type().FieldByIndex(m.Index).Type, append(path, m.Name))
				case m.Name == "": // its members are those of the struct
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
