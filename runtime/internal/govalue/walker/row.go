package walker

import (
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// Row describes a struct whose members are all scalars.
type Row struct {
	// Columns are the member names, in the order in which they are written. There is at least one.
	Columns []string
	// Key is the column that is tagged "key", or -1.
	Key int
	// Sparse names a column that is omitted, whatever its tag says, when an embedded pointer is
	// nil. It is empty if there is none.
	Sparse string
}

// RowOf describes t, a flat struct or a pointer to one. An interface or a json.Marshaler passes for
// a scalar, since only its value can tell; Level.FlatRow refuses one that is not.
func RowOf(t reflect.Type) (Row, *fault.Error) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	members, err := plainMembers(t)
	if err != nil {
		return Row{}, err
	}
	row := Row{Key: -1}
	for i, m := range members {
		switch field := t.FieldByIndex(m.Index); {
		case !isScalar(field.Type), m.Name == "":
			return Row{}, unfit(`%v is not a flat row: %s is a %v, not a scalar; tag it gcf:"-" or give it a MarshalText method`, t, field.Name, field.Type)
		case names.HasSeparator(m.Name):
			return Row{}, unfit("%v is not a flat row: the name %q would read as a path; rename it in its gcf tag", t, m.Name)
		case m.Tag.Key && row.Key >= 0:
			return Row{}, unfit("%v has the keys %q and %q; keep one", t, row.Columns[row.Key], m.Name)
		case m.Tag.Key:
			row.Key = i
		}
		for depth := 1; depth < len(m.Index); depth++ {
			if t.FieldByIndex(m.Index[:depth]).Type.Kind() == reflect.Pointer {
				row.Sparse = m.Name
			}
		}
		row.Columns = append(row.Columns, m.Name)
	}
	return row, nil
}

// TableOf describes t, a slice of flat rows or a struct whose one member is such a slice. name is
// that member's, or empty.
func TableOf(t reflect.Type) (name string, _ Row, _ *fault.Error) {
	list := t
	if t.Kind() == reflect.Struct {
		members, err := plainMembers(t)
		if err != nil {
			return "", Row{}, err
		}
		if len(members) > 1 {
			return "", Row{}, unfit(`%v has %d fields, where only a slice of rows may be; tag the others gcf:"-"`, t, len(members))
		}
		name, list = members[0].Name, t.FieldByIndex(members[0].Index).Type
	}
	if list.Kind() != reflect.Slice || Marshals(list) {
		return "", Row{}, unfit("%v is not a slice of rows, or has its own marshaler", list)
	}
	row, err := RowOf(list.Elem())
	return name, row, err
}

// plainMembers returns the members of a struct that is written field by field, and has some.
func plainMembers(t reflect.Type) ([]fields.Field, *fault.Error) {
	if t.Kind() != reflect.Struct || Marshals(t) {
		return nil, unfit("%v is not a struct, or has its own marshaler", t)
	}
	src := structSource{dialect: tag.Built}
	members, _ := fields.Of[reflect.Type](&src, t)
	switch {
	case src.err != nil:
		return nil, unfit("%v.%s: %w", src.owner, src.field, src.err)
	case len(members) == 0:
		return nil, unfit("%v has no exported field", t)
	}
	return members, nil
}

func isScalar(t reflect.Type) bool {
	// Pointer types can form a cycle.
	for seen := []reflect.Type(nil); t.Kind() == reflect.Pointer && !slices.Contains(seen, t); t = t.Elem() {
		seen = append(seen, t)
	}
	_, plain := scalarCoders[t.Kind()]
	isBytes := t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && !Marshals(t.Elem())
	return plain || isBytes || t.Kind() == reflect.Interface || Marshals(t)
}

func unfit(format string, args ...any) *fault.Error {
	return fault.New(fault.UnsupportedType, format, args...)
}
