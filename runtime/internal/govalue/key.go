package govalue

import (
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
)

// KeyAt returns the name of the field that is tagged "key" in the rows of the list that some
// member names lead to from t, or "" if the types show none.
func KeyAt(t reflect.Type, way []string) string {
	t, _ = reader.Pointee(t)
	switch kind := t.Kind(); {
	case Marshals(t):
	case len(way) == 0 && (kind == reflect.Slice || kind == reflect.Array):
		row, _ := reader.Pointee(t.Elem())
		members, _ := ownMembers(row)
		if key := roles.Key(members); key >= 0 {
			return members[key].Name
		}
	case len(way) > 0 && kind == reflect.Map:
		return KeyAt(t.Elem(), way[1:])
	case len(way) > 0 && kind == reflect.Struct:
		members, _ := membersOf(t)
		if i := slices.IndexFunc(members, func(m fields.Field) bool { return m.Name == way[0] }); i >= 0 {
			return KeyAt(t.FieldByIndex(members[i].Index).Type, way[1:])
		}
	}
	return ""
}
