package govalue

import (
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// Members returns the fields of the struct t that GCF sends, and those that encoding/json sends.
func Members(t reflect.Type) (inGCF, inJSON []fields.Field) {
	inGCF, _ = membersOf(t)
	inJSON, _ = fields.Of[reflect.Type](&structSource{dialect: tag.Built, onlyJSON: true}, t)
	return inGCF, inJSON
}

// membersOf returns the members of a struct, and the first fault in their tags.
func membersOf(t reflect.Type) ([]fields.Field, *fault.Error) {
	src := structSource{dialect: tag.Built}
	found, clashes := fields.Of[reflect.Type](&src, t)
	if src.err != nil {
		return found, src.err
	}
	for _, clash := range clashes {
		if slices.ContainsFunc(clash.Fields, func(f fields.Field) bool { return f.Tag.HasGCF }) {
			return found, unfit("%v has several fields named %q; rename one in its gcf tag", t, clash.Name)
		}
	}
	for _, f := range found {
		if f.Tag.Format {
			return found, unfit("%v.%s: the format option in the json tag is not supported; remove it, or give the field a gcf tag", t, t.FieldByIndex(f.Index).Name)
		}
	}
	return found, firstFault(t, roles.Check(found))
}

// firstFault returns the first of the faults of the struct t, or nil.
func firstFault(t reflect.Type, faults []roles.Fault) *fault.Error {
	switch {
	case len(faults) == 0:
		return nil
	case faults[0].Field == nil:
		return faultAt(t.String(), faults[0].Message)
	}
	return faultAt(t.String()+"."+t.FieldByIndex(faults[0].Field).Name, faults[0].Message)
}

// faultAt places a message of package tag or roles, which is "problem; remedy".
func faultAt(place, message string) *fault.Error {
	problem, remedy, _ := strings.Cut(message, "; ")
	return unfit("%s: %s; %s", place, problem, remedy)
}

// structSource describes structs to package fields, and keeps the first fault in their tags.
type structSource struct {
	dialect  tag.Dialect
	onlyJSON bool // as if there were no gcf tags
	err      *fault.Error
}

func (s *structSource) Fields(t reflect.Type) []fields.Declared[reflect.Type] {
	var declared []fields.Declared[reflect.Type]
	for f := range t.Fields() {
		own := f.Tag.Get("gcf")
		if s.onlyJSON {
			own = ""
		}
		parsed, err := s.dialect.Parse(own, f.Tag.Get("json"))
		if f.IsExported() || f.Anonymous {
			err = cmp.Or(err, tag.Mistake(f.Name, f.Tag))
		}
		if err != nil {
			s.err = cmp.Or(s.err, faultAt(t.String()+"."+f.Name, err.Error()))
		}
		if tag.IsOpaque(f.Tag) {
			s.err = cmp.Or(s.err, faultAt(t.String(), tag.ErrOpaque.Error()))
		}
		d := fields.Declared[reflect.Type]{Name: f.Name, Exported: f.IsExported(), Tag: parsed}
		inner := indirect(f.Type)
		if f.Anonymous && inner.Kind() == reflect.Struct {
			d.Embeds = inner
			if !parsed.Skip && parsed.Name == "" && HandWritten(inner) {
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

// roleSource describes types to package roles, and keeps the first fault in their tags.
type roleSource struct{ err *fault.Error }

func (s *roleSource) Members(t reflect.Type) []fields.Field {
	members, err := membersOf(t)
	s.err = cmp.Or(s.err, err)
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
