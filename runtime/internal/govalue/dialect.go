package govalue

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// Generated code is written for the Classic dialect of encoding/json, whichever toolchain ran the
// generator. Only the built program knows its dialect, and the methods that its types have there.
// So it is here that generated code is set aside, for a type that reaches a difference.

var departures memory.Memo[reflect.Type, bool]

// Departs reports whether generated code for t would depart from this program's encoding/json.
func Departs(t reflect.Type) bool {
	return tag.JSONv2 && departures.Get(t, func(t reflect.Type) bool { return departs(t, map[reflect.Type]bool{}) })
}

// generatedFor returns the generated code of t, if it has some that is right in this program.
func generatedFor(t reflect.Type) (Untyped, bool) {
	generated, ok := Generated(t)
	return generated, ok && generated.Decode != nil && !Departs(t)
}

// departs leaves out what generated code passes to the runtime anyway: interfaces, map keys, quoted
// scalars, and a newer method beside the older one that it replaces.
func departs(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] || t == numberType {
		return false
	}
	seen[t] = true
	marshals, unmarshals := has[json.Marshaler](t) || has[encoding.TextMarshaler](t), unmarshaler(t) != nil
	switch kind := t.Kind(); {
	case has[marshalerTo](t) && (!has[json.Marshaler](t) || embedsTime(t)),
		has[unmarshalerFrom](t) && !has[json.Unmarshaler](t),
		hasText(t) && !marshals,
		unmarshals && t.Name() == "":
		return true
	case marshals && unmarshals:
		return false
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		return departs(t.Elem(), seen)
	case kind == reflect.Struct:
		classic, _ := fields.Of[reflect.Type](&structSource{dialect: tag.Classic}, t)
		built, _ := membersOf(t)
		return !reflect.DeepEqual(classic, built) || fields.AnyCase(built, tag.Built) != nil || slices.ContainsFunc(built, func(f fields.Field) bool {
			member := t.FieldByIndex(f.Index).Type
			namedPointer := member.Kind() == reflect.Pointer && member.Name() != ""
			return f.Tag.String && (namedPointer || hasV2Methods(indirect(member))) || departs(member, seen)
		})
	}
	return false
}

// hasV2Methods reports whether t has MarshalJSONTo or UnmarshalJSONFrom, and is not one that the
// writer and the reader know.
func hasV2Methods(t reflect.Type) bool {
	return tag.JSONv2 && t != numberType && (has[marshalerTo](t) || has[unmarshalerFrom](t))
}

// HasMethods reports whether encoding/json would call a method of t in either direction.
func HasMethods(t reflect.Type) bool {
	return Marshals(t) || Unmarshals(t) && t != numberType || hasV2Methods(t)
}

// v2First returns a coder that tries those two methods, and uses next where they decline.
func v2First(t reflect.Type, next *coder, quoted bool) coder {
	// encodeJSON and DecodeJSON try them before the older methods, but know no option.
	encodes := has[marshalerTo](t) && !HandWritten(t) && (quoted || !has[json.Marshaler](t))
	decodes := has[unmarshalerFrom](t) && !HandWritten(t) && (quoted || !has[json.Unmarshaler](t))
	return coder{
		func(w *record.Writer, p memory.Address) {
			done := encodes && encodeTo(w, as[marshalerTo](t, p), quoted)
			if !done {
				next.encode(w, p)
			}
		},
		func(r *reader.Reader, p memory.Address) {
			done := decodes && decodeFrom(r, as[unmarshalerFrom](t, p), quoted)
			if !done {
				next.decode(r, p)
			}
		},
	}
}

// embedsTime reports whether generated code would write t as the time that it embeds.
func embedsTime(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return f.Anonymous && f.Name == "Time" })
}
