package walker

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/internal/tag"
)

// membersOf returns the members of a struct, and the first fault in their tags.
func membersOf(t reflect.Type) ([]fields.Field, error) {
	src := structSource{dialect: tag.Built}
	found, clashes := fields.Of[reflect.Type](&src, t)
	if src.err != nil {
		return found, fmt.Errorf("%v.%s: %w", src.owner, src.field, src.err)
	}
	for _, clash := range clashes {
		if slices.ContainsFunc(clash.Fields, func(f fields.Field) bool { return f.Tag.HasGCF }) {
			return found, fmt.Errorf("%v has several fields named %q; rename one in its gcf tag", t, clash.Name)
		}
	}
	for _, f := range found {
		if f.Tag.Format {
			return found, fmt.Errorf("%v.%s: the format option in the json tag is not supported; remove it, or give the field a gcf tag", t, t.FieldByIndex(f.Index).Name)
		}
	}
	return found, firstFault(t, roles.Check(found))
}

// firstFault returns the first of the faults of the struct t, or nil.
func firstFault(t reflect.Type, faults []roles.Fault) error {
	switch {
	case len(faults) == 0:
		return nil
	case faults[0].Field == nil:
		return fmt.Errorf("%v: %s", t, faults[0].Message)
	}
	return fmt.Errorf("%v.%s: %s", t, t.FieldByIndex(faults[0].Field).Name, faults[0].Message)
}

// roleSource describes types to package roles, and keeps the first fault in their tags.
type roleSource struct{ err error }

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
	case streams(t) && Marshals(t):
		return "MarshalJSONTo"
	case streams(t):
		return "UnmarshalJSONFrom"
	}
	return ""
}
