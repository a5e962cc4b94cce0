package walker

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"sync"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/marshaler"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// Generated code is written for the Classic dialect of encoding/json, whichever toolchain ran the
// generator. Only the built program knows its dialect, and the methods that its types have there.
// So it is here that generated code is set aside, for a type that reaches a difference.

var departures sync.Map // reflect.Type to bool

// Departs reports whether generated code for t would depart from this program's encoding/json.
func Departs(t reflect.Type) bool {
	if !tag.JSONv2 {
		return false
	}
	known, ok := departures.Load(t)
	if !ok {
		known, _ = departures.LoadOrStore(t, departs(t, map[reflect.Type]bool{}))
	}
	return known.(bool)
}

// generatedFor returns the generated code of t, if it has some that is right in this program.
func generatedFor(t reflect.Type) (codec.Untyped, bool) {
	generated, ok := codec.Generated(t)
	return generated, ok && !Departs(t)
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
	case has[marshaler.MarshalerTo](t) && !has[json.Marshaler](t),
		has[marshaler.UnmarshalerFrom](t) && !has[json.Unmarshaler](t),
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
		return !reflect.DeepEqual(classic, built) || slices.ContainsFunc(built, func(f fields.Field) bool {
			member := t.FieldByIndex(f.Index).Type
			namedPointer := member.Kind() == reflect.Pointer && member.Name() != ""
			return f.Tag.String && (namedPointer || streams(indirect(member))) || departs(member, seen)
		})
	}
	return false
}

// streams reports whether t has MarshalJSONTo or UnmarshalJSONFrom, and is not one that the writer
// and the reader know.
func streams(t reflect.Type) bool {
	return tag.JSONv2 && t != numberType && (has[marshaler.MarshalerTo](t) || has[marshaler.UnmarshalerFrom](t))
}

// hasMethods reports whether encoding/json would call a method of t in either direction.
func hasMethods(t reflect.Type) bool {
	return HasMarshaler(reflect.PointerTo(t)) || unmarshaler(t) != nil || streams(t)
}

// streamFirst returns a coder that tries those two methods, and uses next where they decline.
func streamFirst(t reflect.Type, next *coder, quoted bool) coder {
	// Package custom tries them itself before MarshalJSON and UnmarshalJSON, but knows no option.
	encodes := has[marshaler.MarshalerTo](t) && !HandWritten(t) && (quoted || !has[json.Marshaler](t))
	decodes := has[marshaler.UnmarshalerFrom](t) && !HandWritten(t) && (quoted || !has[json.Unmarshaler](t))
	return coder{
		func(w *writer.Writer, p rawmem.Address) {
			if !encodes || !marshaler.EncodeTo(w, as[marshaler.MarshalerTo](t, p), quoted) {
				next.encode(w, p)
			}
		},
		func(r *reader.Reader, p rawmem.Address) {
			if !decodes || !marshaler.DecodeFrom(r, as[marshaler.UnmarshalerFrom](t, p), quoted) {
				next.decode(r, p)
			}
		},
	}
}
