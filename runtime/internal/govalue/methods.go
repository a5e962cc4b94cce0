package govalue

import (
	"encoding"
	"encoding/json"
	"reflect"
	"runtime"
	"strings"
	"time"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// has reports whether an addressable value of type t has the methods of I.
func has[I any](t reflect.Type) bool { return reflect.PointerTo(t).Implements(reflect.TypeFor[I]()) }

func as[I any](t reflect.Type, p memory.Address) I { return reflect.NewAt(t, p).Interface().(I) }

// Marshals reports whether the walker leaves a value of type t to a method of its own.
func Marshals(t reflect.Type) bool {
	return t != numberType && (has[json.Marshaler](t) || hasText(t) || has[marshalerTo](t))
}

func hasText(t reflect.Type) bool { return implementsText(reflect.PointerTo(t)) }

// Unmarshals reports whether t has UnmarshalJSON or UnmarshalText.
func Unmarshals(t reflect.Type) bool { return unmarshaler(t) != nil }

// hasV2Methods reports whether t has MarshalJSONTo or UnmarshalJSONFrom, and is not one that the
// writer and the reader know.
func hasV2Methods(t reflect.Type) bool {
	return tag.JSONv2 && t != numberType && (has[marshalerTo](t) || has[unmarshalerFrom](t))
}

// HasMethods reports whether encoding/json would call a method of t in either direction.
func HasMethods(t reflect.Type) bool {
	return Marshals(t) || Unmarshals(t) || hasV2Methods(t)
}

var numberType, timeType = reflect.TypeFor[json.Number](), reflect.TypeFor[time.Time]()

// hasOwnMarshalGCF reports whether t has a MarshalGCF that was not generated.
func hasOwnMarshalGCF(t reflect.Type) bool {
	if _, generated := generatedFor(t); generated || !has[interface{ MarshalGCF() ([]byte, error) }](t) {
		return false
	}
	// A struct that embeds a generated type has its hook, and may declare the method all the same.
	method, onValue := t.MethodByName("MarshalGCF")
	if !onValue {
		method, _ = reflect.PointerTo(t).MethodByName("MarshalGCF")
	}
	return !has[hooked](t) || t.Name() != "" && !isWrapper(method, true)
}

// handWritten refuses a type with such a method. Passing over it could send what it is there to hide.
func handWritten(t reflect.Type, method string) *fault.Error {
	return unfit("%v has a hand-written %s, which cannot be nested in a payload; use MarshalJSON or MarshalText, and their Unmarshal", t, method)
}

// useMethods replaces the directions of c that its type settles for itself.
func (c *Coder) useMethods() {
	t := c.Type
	switch {
	case t == timeType:
		c.Encode = func(w *record.Writer, p memory.Address) { w.Time(*memory.As[time.Time](p)) }
		c.Decode = func(r *reader.Reader, p memory.Address) { reader.Time(r, memory.As[time.Time](p)) }
		return
	case hasOwnMarshalGCF(t):
		c.Encode, c.Decode = refuse(handWritten(t, "MarshalGCF"))
		return
	case has[json.Marshaler](t):
		isTime := wrapsTime(t)
		c.Encode = func(w *record.Writer, p memory.Address) {
			// A time that is not plain is left to the method, so that an error is its own.
			if !isTime || !record.PlainTime(w, *memory.As[time.Time](p)) {
				encodeJSON(w, as[json.Marshaler](t, p))
			}
		}
	case hasText(t):
		c.Encode = func(w *record.Writer, p memory.Address) { encodeText(w, as[any](t, p)) }
	}
	if Unmarshals(t) && (t.Name() != "" || tag.JSONv2) {
		c.Decode = unmarshaler(t)
	}
	if has[interface{ UnmarshalGCF([]byte) error }](t) && !has[hooked](t) {
		_, c.Decode = refuse(handWritten(t, "UnmarshalGCF"))
	}
	if hasV2Methods(t) {
		c.Encode, c.Decode = v2First(new(*c), false)
	}
}

// v2First returns functions that try MarshalJSONTo and UnmarshalJSONFrom, and use next where they decline.
func v2First(next *Coder, quoted bool) (encoder, decoder) {
	encode := func(w *record.Writer, p memory.Address) {
		if m, ok := as[any](next.Type, p).(marshalerTo); !ok || !encodeTo(w, m, quoted) {
			next.Encode(w, p)
		}
	}
	decode := func(r *reader.Reader, p memory.Address) {
		if u, ok := as[any](next.Type, p).(unmarshalerFrom); !ok || !decodeFrom(r, u, quoted) {
			next.Decode(r, p)
		}
	}
	return encode, decode
}

// unmarshaler returns a decoder that calls the method of t, or nil if it has none.
func unmarshaler(t reflect.Type) decoder {
	switch {
	case has[json.Unmarshaler](t):
		return func(r *reader.Reader, p memory.Address) { DecodeJSON(r, as[json.Unmarshaler](t, p)) }
	case has[encoding.TextUnmarshaler](t):
		return func(r *reader.Reader, p memory.Address) { DecodeText(r, as[encoding.TextUnmarshaler](t, p)) }
	}
	return nil
}

// behindPointer returns the Coder that decodes a value to which a pointer leads. The Classic dialect sees the
// unmarshaler that an anonymous struct inherits only there.
func (c *Coder) behindPointer() *Coder {
	if t := c.Type; !tag.JSONv2 && t.Kind() == reflect.Struct && t.Name() == "" && Unmarshals(t) {
		return &Coder{Decode: unmarshaler(t)}
	}
	return c
}

// wrapsTime reports whether t is a struct of nothing but a time.Time, whose MarshalJSON it inherits.
func wrapsTime(t reflect.Type) bool {
	// The declared methods of a generic type have wrappers too. The method is named by a constant, or the
	// linker would keep every method of the program.
	return t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Type == timeType &&
		!strings.Contains(t.Name(), "[") && isWrapper(t.MethodByName("MarshalJSON"))
}

// isWrapper reports whether the compiler wrote m, as it does for a promoted method. Package reflect
// does not say. If a toolchain marks such code otherwise, the method is just called.
func isWrapper(m reflect.Method, found bool) bool {
	if !found {
		return false
	}
	f := runtime.FuncForPC(m.Func.Pointer())
	file, _ := f.FileLine(m.Func.Pointer())
	return file == "<autogenerated>" && strings.HasSuffix(f.Name(), "."+m.Name)
}
