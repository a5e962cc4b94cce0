package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/pool"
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

// table is all that TableOf finds.
type table struct {
	name    string
	row     Row
	refusal *fault.Error
}

var tables pool.Memo[reflect.Type, table]

// TableOf describes t, a slice of flat rows or a struct whose one member is such a slice. name is
// that member's, or empty. All callers share the Columns.
func TableOf(t reflect.Type) (name string, _ Row, _ *fault.Error) {
	found := tables.Get(t, newTable)
	return found.name, found.row, fresh(found.refusal)
}

// RowOf describes t, a flat struct or a pointer to one. An interface or a json.Marshaler passes for
// a scalar, since only its value can tell; Level.FlatRow refuses one that is not.
func RowOf(t reflect.Type) (Row, *fault.Error) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	members, err := ownMembers(t)
	if err != nil {
		return Row{}, err
	}
	row := Row{Key: roles.Key(members)}
	for _, m := range members {
		switch at, typ := locate(t, m.Index); {
		case !isScalar(typ), m.Name == "":
			return Row{}, unfit(`%v is not a flat row: %s is a %v, not a scalar; tag it gcf:"-" or give it a MarshalText method`, t, t.FieldByIndex(m.Index).Name, typ)
		case names.HasSeparator(m.Name):
			return Row{}, unfit("%v is not a flat row: the name %q would read as a path; rename it in its gcf tag", t, m.Name)
		case len(at.through) > 0:
			row.Sparse = m.Name
		}
		row.Columns = append(row.Columns, m.Name)
	}
	return row, nil
}

// RowMember is a member of a struct that is streamed.
type RowMember struct {
	Name string
	Flat bool // it can be a column
}

// RowMembers returns the members of t, a struct or a pointer to one, in the order in which they are written.
// It returns none if only a value can tell what they are.
func RowMembers(t reflect.Type) (row []RowMember, _ *fault.Error) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || Marshals(t) {
		return nil, nil
	}
	members, err := ownMembers(t)
	if err != nil {
		return nil, err
	}
	for _, m := range members {
		if m.Name == "" {
			return nil, nil
		}
		_, typ := locate(t, m.Index)
		row = append(row, RowMember{m.Name, isScalar(typ) && !names.HasSeparator(m.Name)})
	}
	return row, nil
}

func newTable(t reflect.Type) (found table) {
	if t.Kind() == reflect.Struct {
		members, err := ownMembers(t)
		if err != nil {
			return table{refusal: err}
		}
		if len(members) > 1 {
			return table{refusal: unfit(`%v has %d fields, where only a slice of rows may be; tag the others gcf:"-"`, t, len(members))}
		}
		found.name, t = members[0].Name, t.FieldByIndex(members[0].Index).Type
	}
	if t.Kind() != reflect.Slice || Marshals(t) {
		return table{refusal: unfit("%v is not a slice of rows, or has its own marshaler", t)}
	}
	found.row, found.refusal = RowOf(t.Elem())
	return found
}

// ownMembers is membersOf for a type that must be written field by field, and have some.
func ownMembers(t reflect.Type) ([]fields.Field, *fault.Error) {
	if t.Kind() != reflect.Struct || Marshals(t) {
		return nil, unfit("%v is not a struct, or has its own marshaler", t)
	}
	members, err := membersOf(t)
	if err == nil && len(members) == 0 {
		err = unfit("%v has no exported field", t)
	}
	return members, err
}

func isScalar(t reflect.Type) bool {
	t, _ = reader.Pointee(t)
	return scalarOf(t.Kind()) != nil || IsBytes(t) || t.Kind() == reflect.Interface || Marshals(t)
}
