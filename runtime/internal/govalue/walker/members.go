package walker

import (
	"encoding/json"
	"reflect"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/tag"
)

// Members returns the fields of the struct t that GCF sends, and those that encoding/json sends.
func Members(t reflect.Type) (inGCF, inJSON []fields.Field) {
	inGCF, _ = membersOf(t)
	inJSON, _ = fields.Of[reflect.Type](&structSource{dialect: tag.Built, onlyJSON: true}, t)
	return inGCF, inJSON
}

// structSource describes structs to package fields, and keeps the first fault in their tags.
type structSource struct {
	dialect  tag.Dialect
	onlyJSON bool // as if there were no gcf tags

	err   error
	owner reflect.Type
	field string
}

func (s *structSource) Fields(t reflect.Type) []fields.Declared[reflect.Type] {
	var declared []fields.Declared[reflect.Type]
	for f := range t.Fields() {
		own := f.Tag.Get("gcf")
		if s.onlyJSON {
			own = ""
		}
		parsed, err := s.dialect.Parse(own, f.Tag.Get("json"))
		if err != nil && s.err == nil {
			s.err, s.owner, s.field = err, t, f.Name
		}
		d := fields.Declared[reflect.Type]{Name: f.Name, Exported: f.IsExported(), Tag: parsed}
		inner := indirect(f.Type)
		if f.Anonymous && inner.Kind() == reflect.Struct {
			d.Embeds = inner
		}
		if parsed.Inline != tag.NotInline && (d.Exported || f.Anonymous) {
			s.inline(&d, inner)
		}
		if s.dialect != tag.Classic && !d.Exported && d.Tag.Name != "" && !d.Tag.HasGCF {
			// encoding/json/v2 drops an embedded struct whose methods it would need and cannot call.
			d.Tag.Skip = d.Tag.Skip || hasMethods(inner) || d.Tag.OmitZero && has[zeroer](inner)
		}
		declared = append(declared, d)
	}
	return declared
}

// inline applies the option that puts the members of a field of type t in its place. It overrides
// all other options.
func (s *structSource) inline(d *fields.Declared[reflect.Type], t reflect.Type) {
	request, named := d.Tag.Inline, d.Tag.Name != ""
	if !named {
		d.Tag = tag.Tag{}
	}
	isMap := t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && !hasMethods(t.Key())
	switch {
	case !named && t.Kind() == reflect.Struct && request == tag.InlineAny:
		d.Embeds = t
	case !named && (isMap || t == reflect.TypeFor[json.RawMessage]()):
		d.Rest = true
	default:
		// The option cannot apply. One dialect drops the field, and the other keeps it as a member.
		d.Tag.Skip = s.dialect == tag.Preview
	}
}

// indirect returns T for *T, and any other type as it is.
func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		return t.Elem()
	}
	return t
}
