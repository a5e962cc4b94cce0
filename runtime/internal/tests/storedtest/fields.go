package storedtest

import (
	"reflect"
	"slices"
	"strings"
	"time"
)

// Fields describes the form in which package store keeps a T: the names and kinds of its exported fields, in order.
// Stored entries alone would not show that two fields with equal values have changed places.
func Fields[T any]() string { return describe(reflect.TypeFor[T](), nil) }

func describe(t reflect.Type, outer []reflect.Type) string {
	switch {
	case t == reflect.TypeFor[time.Time]():
		return "time"
	case t.Kind() == reflect.Slice:
		return "[]" + describe(t.Elem(), outer)
	case t.Kind() != reflect.Struct:
		return t.Kind().String()
	case slices.Contains(outer, t):
		return t.Name()
	}
	var fields []string
	for f := range t.Fields() {
		if f.IsExported() {
			fields = append(fields, f.Name+" "+describe(f.Type, append(outer, t)))
		}
	}
	return "{" + strings.Join(fields, ", ") + "}"
}
