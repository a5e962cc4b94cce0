package govalue

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/direct"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// Codec holds the generated functions of the type T. It has none if T only has methods so that it
// does not inherit those of a type that it embeds.
type Codec[T any] struct {
	Encode func(*direct.Encoder, int, *T)
	Decode func(*reader.Reader, *T)
	// ToGraph and FromGraph copy the fields with graph roles. They are nil if T is no graph.
	ToGraph, FromGraph func(*graphwire.Graph, *T)
}

// Hook is a Codec of any type.
type Hook interface{ coder() Coder }

// hooked is a pointer to a type with generated code, or to one that embeds such a type.
type hooked interface{ GCFCodec() Hook }

func (c Codec[T]) coder() Coder {
	u := Coder{Type: reflect.TypeFor[T]()}
	if c.Decode != nil {
		u.print = func(e *direct.Encoder, i int, p memory.Address) { c.Encode(e, i, memory.As[T](p)) }
		u.Decode = func(r *reader.Reader, p memory.Address) { c.Decode(r, memory.As[T](p)) }
	}
	if c.ToGraph != nil {
		u.ToGraph = func(g *graphwire.Graph, p memory.Address) { c.ToGraph(g, memory.As[T](p)) }
		u.FromGraph = func(g *graphwire.Graph, p memory.Address) { c.FromGraph(g, memory.As[T](p)) }
	}
	return u
}

// generatedFor returns the code that was generated for exactly the type t. A method that t only
// inherits from a type it embeds does not count, since it would drop t's own fields.
func generatedFor(t reflect.Type) (c Coder, ok bool) {
	if !has[hooked](t) {
		return c, false
	}
	// A generated method never looks at its receiver. Only the way to an inherited one, through
	// a nil pointer or interface, can panic.
	defer func() { ok = recover() == nil && c.Type == t }()
	return reflect.New(t).Interface().(hooked).GCFCodec().coder(), true
}

// Generated code is written for the Classic dialect of encoding/json, whichever toolchain ran the
// generator. Only the built program knows its dialect, and the methods that its types have there.
// So it is here that generated code is set aside, for a type that reaches a difference.

var departures memory.Memo[reflect.Type, bool]

// Departs reports whether generated code for t would depart from this program's encoding/json.
func Departs(t reflect.Type) bool {
	return tag.JSONv2 && departures.Get(t, func(t reflect.Type) bool { return departs(t, map[reflect.Type]bool{}) })
}

// departs leaves out what generated code passes to the runtime anyway: interfaces, map keys, quoted
// scalars, and a newer method beside the older one that it replaces.
func departs(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] || t == numberType {
		return false
	}
	seen[t] = true
	marshals, unmarshals := has[json.Marshaler](t) || has[encoding.TextMarshaler](t), Unmarshals(t)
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
		built, _ := Members(t)
		return !reflect.DeepEqual(classic, built) || fields.AnyCase(built, tag.Built) != nil || slices.ContainsFunc(built, func(f fields.Field) bool {
			member := t.FieldByIndex(f.Index).Type
			namedPointer := member.Kind() == reflect.Pointer && member.Name() != ""
			return f.Tag.String && (namedPointer || hasV2Methods(indirect(member))) || departs(member, seen)
		})
	}
	return false
}

// embedsTime reports whether generated code would write t as the time that it embeds.
func embedsTime(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return f.Anonymous && f.Name == "Time" })
}
