package govalue

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// Encode writes any value.
func Encode(w *record.Writer, v any) {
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
		encodeMap(w, v, Encode)
	case []any:
		if v == nil {
			w.Null()
		} else if w.Array() {
			for _, element := range v {
				Encode(w, element)
			}
			w.End()
		}
	default:
		encodeValue(w, reflect.ValueOf(v))
	}
}

func encodeValue(w *record.Writer, v reflect.Value) {
	switch {
	case v.Kind() != reflect.Pointer:
		coderOf(v.Type()).Encode(w, addressOf(v))
	case v.IsNil():
		w.Null()
	case record.Follow(w): // a cycle of pointers and interfaces opens no container
		coderOf(v.Type().Elem()).Encode(w, v.UnsafePointer())
		record.Return(w)
	}
}

// addressOf returns the address of v, or of a copy if it has none.
func addressOf(v reflect.Value) memory.Address {
	if v.CanAddr() {
		return v.Addr().UnsafePointer()
	}
	p := reflect.New(v.Type())
	p.Elem().Set(v)
	return p.UnsafePointer()
}

// Decode fills the value that p points to. p is a pointer, and not nil.
func Decode(r *reader.Reader, p any) {
	coderOf(reflect.TypeOf(p).Elem()).behindPointer().Decode(r, reflect.ValueOf(p).UnsafePointer())
}

func interfaceCoder(t reflect.Type) (encoder, decoder) {
	encode := func(w *record.Writer, p memory.Address) { Encode(w, *memory.As[any](p)) }
	if t.NumMethod() > 0 {
		encode = func(w *record.Writer, p memory.Address) { encodeInterface(w, valueAt(t, p)) }
	}
	return encode, func(r *reader.Reader, p memory.Address) { decodeInterface(r, valueAt(t, p)) }
}

// encodeInterface calls a marshaling method that the interface v itself promises, before any other of its
// value. encoding/json/v2 does so only for a nil pointer.
func encodeInterface(w *record.Writer, v reflect.Value) {
	promised := !v.IsNil() && (!tag.JSONv2 || v.Elem().Kind() == reflect.Pointer && v.Elem().IsNil())
	switch {
	case promised && v.Type().Implements(reflect.TypeFor[json.Marshaler]()):
		encodeJSON(w, v.Interface().(json.Marshaler))
	case promised && v.Type().Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		encodeText(w, v.Interface())
	default:
		Encode(w, v.Interface())
	}
}

// decodeInterface decodes into what the interface v points to, if it holds a pointer. Otherwise
// it replaces the interface's value.
func decodeInterface(r *reader.Reader, v reflect.Value) {
	const longest = 64 // a longer chain is taken for a cycle
	held := v.Elem()
	filled := held.Kind() == reflect.Pointer && !held.IsNil() && !leadsOn(follow(held, longest-1))
	switch {
	case !r.Present():
	case (!filled || held.Elem().Kind() != reflect.Pointer) && reader.Null(r):
		v.SetZero()
	case filled:
		Decode(r, v.Interface())
	case v.NumMethod() > 0:
		reader.Take(r)
		reader.Mismatch(r, v.Type().String()+", which does not say what type to make")
	default:
		*memory.As[any](addressOf(v)) = reader.Any(r)
	}
}

func leadsOn(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface
}

// follow goes from v through at most limit pointers and interfaces.
func follow(v reflect.Value, limit int) reflect.Value {
	for ; limit > 0 && leadsOn(v); limit-- {
		v = v.Elem()
	}
	return v
}
