package walker

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"
	"unsafe"

	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/custom"
	"github.com/gcfgen/gcfgen/runtime/internal/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/writer"
)

// has reports whether an addressable value of type t has the methods of I.
func has[I any](t reflect.Type) bool { return reflect.PointerTo(t).Implements(reflect.TypeFor[I]()) }

func as[I any](t reflect.Type, p unsafe.Pointer) I { return reflect.NewAt(t, p).Interface().(I) }

// Marshals reports whether the walker leaves a value of type t to its MarshalJSON or MarshalText.
func Marshals(t reflect.Type) bool { return has[json.Marshaler](t) || has[encoding.TextMarshaler](t) }

// HandWritten reports whether t has a MarshalGCF that was not generated.
func HandWritten(t reflect.Type) bool {
	return has[interface{ MarshalGCF() ([]byte, error) }](t) && !has[codec.Hooked](t)
}

// byMethods returns the directions of a coder that t settles for itself. The others are nil.
func byMethods(t reflect.Type) (c coder) {
	switch {
	case t == reflect.TypeFor[time.Time]():
		return coder{
			func(w *writer.Writer, p unsafe.Pointer) { w.Time(*(*time.Time)(p)) },
			func(r *reader.Reader, p unsafe.Pointer) { reader.Time(r, (*time.Time)(p)) },
		}
	case t == reflect.TypeFor[json.Number]():
		return coder{
			func(w *writer.Writer, p unsafe.Pointer) { w.Number(*(*string)(p)) },
			func(r *reader.Reader, p unsafe.Pointer) { reader.Number(r, (*string)(p)) },
		}
	case HandWritten(t):
		// Passing over the method could send what it is there to hide.
		return refuse("%v has a hand-written MarshalGCF, which cannot be nested in a payload; use MarshalJSON or MarshalText", t)
	case has[json.Marshaler](t):
		c.encode = func(w *writer.Writer, p unsafe.Pointer) { custom.EncodeJSON(w, as[json.Marshaler](t, p)) }
	case has[encoding.TextMarshaler](t):
		c.encode = func(w *writer.Writer, p unsafe.Pointer) { custom.EncodeText(w, as[encoding.TextMarshaler](t, p)) }
	}
	// encoding/json sees the unmarshaler that an anonymous struct inherits only through a pointer.
	if t.Name() != "" {
		c.decode = unmarshaler(t)
	}
	return c
}

// unmarshaler returns a decoder that calls the method of t, or nil if it has none.
func unmarshaler(t reflect.Type) decoder {
	switch {
	case has[json.Unmarshaler](t):
		return func(r *reader.Reader, p unsafe.Pointer) { custom.DecodeJSON(r, as[json.Unmarshaler](t, p)) }
	case has[encoding.TextUnmarshaler](t):
		return func(r *reader.Reader, p unsafe.Pointer) { custom.DecodeText(r, as[encoding.TextUnmarshaler](t, p)) }
	}
	return nil
}

// behindPointer returns the coder for a value of type t that a pointer leads to. c is its usual one.
func behindPointer(t reflect.Type, c *coder) *coder {
	if t.Kind() == reflect.Struct && t.Name() == "" {
		if decode := unmarshaler(t); decode != nil {
			return &coder{func(w *writer.Writer, p unsafe.Pointer) { c.encode(w, p) }, decode}
		}
	}
	return c
}

// quotedCoder applies the "string" option, which holds for scalars and plain pointers to them.
func (b builder) quotedCoder(t reflect.Type) *coder {
	elem := t
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		elem = t.Elem()
	}
	if _, scalar := scalarCoders[elem.Kind()]; !scalar {
		return b.coder(t)
	}
	c := &coder{
		func(w *writer.Writer, p unsafe.Pointer) { custom.EncodeQuoted(w, valueAt(elem, p)) },
		func(r *reader.Reader, p unsafe.Pointer) { custom.DecodeQuoted(r, reflect.NewAt(elem, p)) },
	}
	if Marshals(elem) {
		c.encode = byMethods(elem).encode
	}
	if elem != t {
		through := pointerTo(elem, c)
		return &through
	}
	return c
}
