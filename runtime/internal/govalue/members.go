package govalue

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// Members returns the members of a struct, and the first fault in their tags.
func Members(t reflect.Type) ([]fields.Field, *fault.Error) {
	src := structSource{dialect: tag.Built}
	found := src.Members(t)
	return found, src.err
}

// structSource describes types to packages fields and roles, and keeps the first fault in their tags.
type structSource struct {
	dialect tag.Dialect
	err     *fault.Error
}

// report notes faults of the struct t.
func (s *structSource) report(t reflect.Type, faults ...roles.Fault) {
	for _, f := range faults {
		place := t.String()
		if f.Field != nil {
			place += "." + t.FieldByIndex(f.Field).Name
		}
		problem, remedy, _ := strings.Cut(f.Message, "; ")
		s.err = cmp.Or(s.err, unfit("%s: %s; %s", place, problem, remedy))
	}
}

func (s *structSource) Fields(t reflect.Type) []fields.Declared[reflect.Type] {
	var declared []fields.Declared[reflect.Type]
	for f := range t.Fields() {
		parsed, err := s.dialect.Parse(f.Tag.Get("gcf"), f.Tag.Get("json"))
		if f.IsExported() || f.Anonymous {
			err = cmp.Or(err, tag.Mistake(f.Name, f.Tag))
		}
		if err != nil {
			s.report(t, roles.Fault{Field: f.Index, Message: err.Error()})
		}
		if tag.IsOpaque(f.Tag) {
			s.report(t, roles.Fault{Message: tag.ErrOpaque.Error()})
		}
		d := fields.Declared[reflect.Type]{Name: f.Name, Exported: f.IsExported(), Tag: parsed}
		inner := indirect(f.Type)
		if f.Anonymous && inner.Kind() == reflect.Struct {
			d.Embeds = inner
			if !parsed.Skip && parsed.Name == "" && hasOwnMarshalGCF(inner) {
				s.err = cmp.Or(s.err, handWritten(inner, "MarshalGCF"))
			}
		}
		if parsed.Embed && parsed.Name == "" && (d.Exported || f.Anonymous) {
			embed(&d, inner)
		}
		if s.dialect != tag.Classic && !d.Exported && d.Tag.Name != "" && !d.Tag.HasGCF {
			// encoding/json/v2 drops an embedded struct whose methods it would need and cannot call.
			d.Tag.Skip = d.Tag.Skip || HasMethods(inner) || d.Tag.OmitZero && has[zeroer](inner)
		}
		declared = append(declared, d)
	}
	return declared
}

// embed applies the option that puts the members of a field of type t in its place. It overrides
// all other options, even where it cannot apply and the field stays a member.
func embed(d *fields.Declared[reflect.Type], t reflect.Type) {
	d.Tag = tag.Tag{}
	isMap := t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && !HasMethods(t.Key())
	d.Rest = isMap || t == reflect.TypeFor[json.RawMessage]()
	if t.Kind() == reflect.Struct {
		d.Embeds = t
	}
}

// indirect returns T for *T, and any other type as it is.
func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		return t.Elem()
	}
	return t
}

func (s *structSource) Members(t reflect.Type) []fields.Field {
	found, clashes := fields.Of[reflect.Type](s, t)
	for _, clash := range clashes {
		if slices.ContainsFunc(clash.Fields, func(f fields.Field) bool { return f.Tag.HasGCF }) {
			s.err = cmp.Or(s.err, unfit("%v has several fields named %q; rename one in its gcf tag", t, clash.Name))
		}
	}
	if i := slices.IndexFunc(found, func(f fields.Field) bool { return f.Tag.Format }); i >= 0 {
		s.report(t, roles.Fault{Field: found[i].Index, Message: "the format option in the json tag is not supported; remove it, or give the field a gcf tag"})
	}
	s.report(t, roles.Check(found)...)
	return found
}

func (*structSource) FieldType(t reflect.Type, index []int) reflect.Type {
	return t.FieldByIndex(index).Type
}

func (*structSource) Describe(t reflect.Type) roles.Type[reflect.Type] {
	d := roles.Type[reflect.Type]{Name: t.String()}
	if HasMethods(t) || hasOwnMarshalGCF(t) {
		d.Method = "a marshaler or an unmarshaler"
	}
	switch kind := t.Kind(); {
	case kind == reflect.String && t != numberType:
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
