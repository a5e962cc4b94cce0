package walker

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// roleSource describes types to package roles, and keeps the first fault in their tags.
type roleSource struct{ err *fault.Error }

func (s *roleSource) Members(t reflect.Type) []fields.Field {
	members, err := membersOf(t)
	if s.err == nil {
		s.err = err
	}
	return members
}

func (*roleSource) FieldType(t reflect.Type, index []int) reflect.Type {
	return t.FieldByIndex(index).Type
}

func (*roleSource) Describe(t reflect.Type) roles.Type[reflect.Type] {
	d := roles.Type[reflect.Type]{Name: t.String(), Method: ownMethod(t)}
	switch kind := t.Kind(); {
	case kind == reflect.String && t != reflect.TypeFor[json.Number]():
		d.Class = roles.String
	case kind >= reflect.Int && kind <= reflect.Uintptr:
		d.Class = roles.Integer
	case kind == reflect.Float32, kind == reflect.Float64:
		d.Class = roles.Float
	case kind == reflect.Struct:
		d.Class = roles.Struct
	case kind == reflect.Pointer:
		d.Class, d.Elem = roles.Pointer, t.Elem()
	case kind == reflect.Slice:
		d.Class, d.Elem = roles.Slice, t.Elem()
	}
	return d
}

// ownMethod names a method by which t encodes or decodes itself, or returns "".
func ownMethod(t reflect.Type) string {
	switch {
	case HandWritten(t):
		return "MarshalGCF"
	case has[json.Marshaler](t):
		return "MarshalJSON"
	case has[encoding.TextMarshaler](t):
		return "MarshalText"
	case has[json.Unmarshaler](t):
		return "UnmarshalJSON"
	case has[encoding.TextUnmarshaler](t):
		return "UnmarshalText"
	case hasText(t):
		return "AppendText"
	case hasV2Methods(t) && Marshals(t):
		return "MarshalJSONTo"
	case hasV2Methods(t):
		return "UnmarshalJSONFrom"
	}
	return ""
}
