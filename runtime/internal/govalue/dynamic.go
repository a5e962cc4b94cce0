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
		coderOf(v.Type()).encode(w, addressOf(v))
	case v.IsNil():
		w.Null()
	case !leadsOn(v.Elem()):
		coderOf(v.Type().Elem()).encode(w, v.UnsafePointer())
	case record.Follow(w):
		coderOf(v.Type().Elem()).encode(w, v.UnsafePointer())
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
	t := reflect.TypeOf(p).Elem()
	behindPointer(t, coderOf(t)).decode(r, reflect.ValueOf(p).UnsafePointer())
}

func interfaceCoder(t reflect.Type) coder {
	c := coder{
		encode: func(w *record.Writer, p memory.Address) { Encode(w, valueAt(t, p).Interface()) },
		decode: func(r *reader.Reader, p memory.Address) { decodeInterface(r, valueAt(t, p)) },
	}
	switch {
	case t.NumMethod() == 0:
		c.encode = func(w *record.Writer, p memory.Address) { Encode(w, *memory.As[any](p)) }
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
		c.encode = promised(t, encodeJSON)
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		c.encode = promised(t, encodeText)
	}
	return c
}

// promised calls a marshaling method that the interface itself promises, before any other of its
// value. encoding/json/v2 does so only for a nil pointer.
func promised[M any](t reflect.Type, encode func(*record.Writer, M)) encoder {
	return func(w *record.Writer, p memory.Address) {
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
