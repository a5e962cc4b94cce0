package govalue

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// has reports whether an addressable value of type t has the methods of I.
func has[I any](t reflect.Type) bool { return reflect.PointerTo(t).Implements(reflect.TypeFor[I]()) }

func as[I any](t reflect.Type, p rawmem.Address) I { return reflect.NewAt(t, p).Interface().(I) }

// Marshals reports whether the walker leaves a value of type t to a method of its own.
func Marshals(t reflect.Type) bool { return t != numberType && HasMarshaler(reflect.PointerTo(t)) }

// HasMarshaler reports whether t itself, without taking an address, has a method that encoding/json calls.
func HasMarshaler(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[json.Marshaler]()) || implementsText(t) || tag.JSONv2 && t.Implements(reflect.TypeFor[marshalerTo]())
}

// AlwaysMarshals is Marshals without a lone MarshalJSONTo, which may decline.
func AlwaysMarshals(t reflect.Type) bool { return has[json.Marshaler](t) || hasText(t) }

func hasText(t reflect.Type) bool { return implementsText(reflect.PointerTo(t)) }

var numberType = reflect.TypeFor[json.Number]()

// HandWritten reports whether t has a MarshalGCF that was not generated.
func HandWritten(t reflect.Type) bool {
	if !has[interface{ MarshalGCF() ([]byte, error) }](t) {
		return false
	}
	if _, generated := codec.Generated(t); generated {
		return false
	}
	// A struct that embeds a generated type has its hook, and may declare the method all the same.
	method, onValue := t.MethodByName("MarshalGCF")
	if !onValue {
		method, _ = reflect.PointerTo(t).MethodByName("MarshalGCF")
	}
	return !has[codec.Hooked](t) || t.Name() != "" && !isWrapper(method, true)
}

// handWritten refuses a type with such a method. Passing over it could send what it is there to hide.
func handWritten(t reflect.Type, method string) *fault.Error {
	return unfit("%v has a hand-written %s, which cannot be nested in a payload; use MarshalJSON or MarshalText, and their Unmarshal", t, method)
}

// byMethods replaces the directions of c that t settles for itself.
func byMethods(t reflect.Type, c coder) coder {
	switch {
	case t == reflect.TypeFor[time.Time]():
		return coder{
			func(w *writer.Writer, p rawmem.Address) { w.Time(*rawmem.As[time.Time](p)) },
			func(r *reader.Reader, p rawmem.Address) { reader.Time(r, rawmem.As[time.Time](p)) },
		}
	case t == numberType:
		return coder{
			func(w *writer.Writer, p rawmem.Address) { w.Number(*rawmem.As[string](p)) },
			func(r *reader.Reader, p rawmem.Address) { reader.Number(r, rawmem.As[string](p)) },
		}
	case HandWritten(t):
		return refuse(handWritten(t, "MarshalGCF"))
	case has[json.Marshaler](t):
		c.encode = func(w *writer.Writer, p rawmem.Address) { encodeJSON(w, as[json.Marshaler](t, p)) }
		if offset, ok := embeddedTime(t, inheritsMarshal); ok {
			c.encode = func(w *writer.Writer, p rawmem.Address) {
				encodeEmbeddedTime(w, as[json.Marshaler](t, p), rawmem.As[time.Time](rawmem.Field(p, offset)))
			}
		}
	case hasText(t):
		c.encode = func(w *writer.Writer, p rawmem.Address) { encodeText(w, as[any](t, p)) }
	}
	// The Classic dialect sees the unmarshaler that an anonymous struct inherits only through a pointer.
	if decode := unmarshaler(t); decode != nil && (t.Name() != "" || tag.JSONv2) {
		c.decode = decode
	}
	if has[interface{ UnmarshalGCF([]byte) error }](t) && !has[codec.Hooked](t) {
		c.decode = refuse(handWritten(t, "UnmarshalGCF")).decode
	}
	return c
}

// unmarshaler returns a decoder that calls the method of t, or nil if it has none.
func unmarshaler(t reflect.Type) decoder {
	switch {
	case has[json.Unmarshaler](t):
		if offset, ok := embeddedTime(t, inheritsUnmarshal); ok {
			return func(r *reader.Reader, p rawmem.Address) {
				DecodeEmbeddedTime(r, as[json.Unmarshaler](t, p), rawmem.As[time.Time](rawmem.Field(p, offset)))
			}
		}
		return func(r *reader.Reader, p rawmem.Address) { DecodeJSON(r, as[json.Unmarshaler](t, p)) }
	case has[encoding.TextUnmarshaler](t):
		return func(r *reader.Reader, p rawmem.Address) { DecodeText(r, as[encoding.TextUnmarshaler](t, p)) }
	}
	return nil
}

// behindPointer returns the coder for a value of type t that a pointer leads to. c is its usual one.
func behindPointer(t reflect.Type, c *coder) *coder {
	if !tag.JSONv2 && t.Kind() == reflect.Struct && t.Name() == "" {
		if decode := unmarshaler(t); decode != nil {
			return &coder{func(w *writer.Writer, p rawmem.Address) { c.encode(w, p) }, decode}
		}
	}
	return c
}

// quotedCoder applies the "string" option, which holds for scalars and pointers to them. The
// methods of encoding/json/v2 are told of it.
func (b builder) quotedCoder(t reflect.Type) *coder {
	elem := t
	if t.Kind() == reflect.Pointer && (t.Name() == "" || tag.JSONv2) {
		elem = t.Elem()
	}
	var c *coder
	switch {
	case scalarOf(elem.Kind()) != nil:
		c = &coder{
			func(w *writer.Writer, p rawmem.Address) { encodeQuoted(w, valueAt(elem, p)) },
			func(r *reader.Reader, p rawmem.Address) { DecodeQuoted(r, reflect.NewAt(elem, p)) },
		}
		if AlwaysMarshals(elem) {
			c.encode = byMethods(elem, *c).encode
		}
	case hasV2Methods(elem):
		c = b.coder(elem)
	default:
		return b.coder(t)
	}
	if hasV2Methods(elem) {
		c = new(v2First(elem, c, true))
	}
	if elem != t {
		return new(pointerTo(elem, c))
	}
	return c
}

// Unmarshals reports whether t has UnmarshalJSON or UnmarshalText.
func Unmarshals(t reflect.Type) bool { return unmarshaler(t) != nil }
