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

var numberType = reflect.TypeFor[json.Number]()

// HandWritten reports whether t has a MarshalGCF that was not generated.
func HandWritten(t reflect.Type) bool {
	if !has[interface{ MarshalGCF() ([]byte, error) }](t) {
		return false
	}
	if _, generated := Generated(t); generated {
		return false
	}
	// A struct that embeds a generated type has its hook, and may declare the method all the same.
	method, onValue := t.MethodByName("MarshalGCF")
	if !onValue {
		method, _ = reflect.PointerTo(t).MethodByName("MarshalGCF")
	}
	return !has[Hooked](t) || t.Name() != "" && !isWrapper(method, true)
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
			func(w *record.Writer, p memory.Address) { w.Time(*memory.As[time.Time](p)) },
			func(r *reader.Reader, p memory.Address) { reader.Time(r, memory.As[time.Time](p)) },
		}
	case t == numberType:
		return coder{
			func(w *record.Writer, p memory.Address) { w.Number(*memory.As[string](p)) },
			func(r *reader.Reader, p memory.Address) { reader.Number(r, memory.As[string](p)) },
		}
	case HandWritten(t):
		return refuse(handWritten(t, "MarshalGCF"))
	case has[json.Marshaler](t):
		c.encode = func(w *record.Writer, p memory.Address) { encodeJSON(w, as[json.Marshaler](t, p)) }
		if wrapsTime(t) {
			c.encode = func(w *record.Writer, p memory.Address) {
				// Any other time is left to the method, so that an error is its own.
				if !record.PlainTime(w, *memory.As[time.Time](p)) {
					encodeJSON(w, as[json.Marshaler](t, p))
				}
			}
		}
	case hasText(t):
		c.encode = func(w *record.Writer, p memory.Address) { encodeText(w, as[any](t, p)) }
	}
	// The Classic dialect sees the unmarshaler that an anonymous struct inherits only through a pointer.
	if decode := unmarshaler(t); decode != nil && (t.Name() != "" || tag.JSONv2) {
		c.decode = decode
	}
	if has[interface{ UnmarshalGCF([]byte) error }](t) && !has[Hooked](t) {
		c.decode = refuse(handWritten(t, "UnmarshalGCF")).decode
	}
	return c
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

// behindPointer returns the coder for a value of type t that a pointer leads to. c is its usual one.
func behindPointer(t reflect.Type, c *coder) *coder {
	if !tag.JSONv2 && t.Kind() == reflect.Struct && t.Name() == "" {
		if decode := unmarshaler(t); decode != nil {
			return &coder{func(w *record.Writer, p memory.Address) { c.encode(w, p) }, decode}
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
			func(w *record.Writer, p memory.Address) { encodeQuoted(w, valueAt(elem, p)) },
			func(r *reader.Reader, p memory.Address) { DecodeQuoted(r, reflect.NewAt(elem, p)) },
		}
		if has[json.Marshaler](elem) || hasText(elem) {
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

// wrapsTime reports whether t is a struct of nothing but a time.Time, whose MarshalJSON it inherits.
func wrapsTime(t reflect.Type) bool {
	for t != reflect.TypeFor[time.Time]() {
		// The declared methods of a generic type have wrappers too.
		if t.Kind() != reflect.Struct || strings.Contains(t.Name(), "[") {
			return false
		}
		// The method is named by a constant, or the linker would keep every method of the program.
		if t.NumField() != 1 || !isWrapper(t.MethodByName("MarshalJSON")) {
			return false
		}
		t = t.Field(0).Type
	}
	return true
}

// isWrapper reports whether the compiler wrote m, as it does for a promoted method. Package reflect
// does not say. If a toolchain marks such code otherwise, the method is just called.
func isWrapper(m reflect.Method, found bool) bool {
	if !found {
		return false
	}
	pc := m.Func.Pointer()
	f := runtime.FuncForPC(pc)
	if f == nil {
		return false
	}
	file, _ := f.FileLine(pc)
	return file == "<autogenerated>" && strings.HasSuffix(f.Name(), "."+m.Name)
}
