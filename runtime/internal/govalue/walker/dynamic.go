package walker

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/gomap"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/marshaler"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// Encode writes any value.
func Encode(w *writer.Writer, v any) {
	// These are what decoded JSON and hand-built results are made of.
	switch v := v.(type) {
	case nil:
		w.Null()
	case string:
		w.String(v)
	case float64:
		w.Float64(v)
	case int:
		w.Int(int64(v))
	case int64:
		w.Int(v)
	case bool:
		w.Bool(v)
	case map[string]any:
		if values, ok := gomap.Encode(w, v); ok {
			encodeEach(w, values)
		}
	case []any:
		if v == nil {
			w.Null()
		} else if w.Array() {
			encodeEach(w, v)
		}
	default:
		encodeValue(w, reflect.ValueOf(v))
	}
}

func encodeEach(w *writer.Writer, values []any) {
	for _, v := range values {
		Encode(w, v)
	}
	w.End()
}

func encodeValue(w *writer.Writer, v reflect.Value) {
	switch p := Address(v); {
	case p.IsNil():
		w.Null()
	case p.Type().Elem().Kind() != reflect.Interface && p.Type().Elem().Kind() != reflect.Pointer:
		coderOf(p.Type().Elem()).encode(w, p.UnsafePointer())
	case writer.Follow(w):
		coderOf(p.Type().Elem()).encode(w, p.UnsafePointer())
		writer.Return(w)
	}
}

// Address returns v if it is a pointer, and otherwise a pointer to a copy of it.
func Address(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Pointer {
		return v
	}
	p := reflect.New(v.Type())
	p.Elem().Set(v)
	return p
}

// Decode fills the value that p points to. p is a pointer, and not nil.
func Decode(r *reader.Reader, p any) { decodeThrough(r, reflect.ValueOf(p)) }

func decodeThrough(r *reader.Reader, p reflect.Value) {
	t := p.Type().Elem()
	behindPointer(t, coderOf(t)).decode(r, p.UnsafePointer())
}

func interfaceCoder(t reflect.Type) coder {
	c := coder{
		encode: func(w *writer.Writer, p rawmem.Address) { Encode(w, valueAt(t, p).Interface()) },
		decode: func(r *reader.Reader, p rawmem.Address) { decodeInterface(r, valueAt(t, p)) },
	}
	switch {
	case t.NumMethod() == 0:
		c.encode = func(w *writer.Writer, p rawmem.Address) { Encode(w, *rawmem.As[any](p)) }
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
		c.encode = promised(t, marshaler.EncodeJSON)
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		c.encode = promised(t, marshaler.EncodeText)
	}
	return c
}

// promised calls a marshaling method that the interface itself promises, before any other of its
// value. encoding/json/v2 does so only for a nil pointer.
func promised[M any](t reflect.Type, encode func(*writer.Writer, M)) encoder {
	return func(w *writer.Writer, p rawmem.Address) {
		v := valueAt(t, p)
		if held := v.Elem(); v.IsNil() || tag.JSONv2 && (held.Kind() != reflect.Pointer || !held.IsNil()) {
			Encode(w, v.Interface())
		} else {
			encode(w, v.Interface().(M))
		}
	}
}

// decodeInterface decodes into what the interface v points to, if it holds a pointer. Otherwise
// it replaces the interface's value.
func decodeInterface(r *reader.Reader, v reflect.Value) {
	held := v.Elem()
	filled := held.Kind() == reflect.Pointer && !held.IsNil() && !cyclic(held)
	switch {
	case !r.Present():
	case (!filled || held.Elem().Kind() != reflect.Pointer) && reader.Null(r):
		v.SetZero()
	case filled:
		decodeThrough(r, held)
	case v.NumMethod() > 0:
		reader.Take(r)
		reader.Mismatch(r, v.Type().String()+", which does not say what type to make")
	default:
		*rawmem.As[any](v.Addr().UnsafePointer()) = reader.Any(r)
	}
}

// cyclic reports whether following v through pointers and interfaces never ends.
func cyclic(v reflect.Value) bool {
	const longest = 64
	for range longest {
		if v.Kind() != reflect.Pointer && v.Kind() != reflect.Interface {
			return false
		}
		v = v.Elem()
	}
	return true
}
