// Package custom handles the values whose form encoding/json lets a program choose: those with
// their own marshaling methods, and those with the "string" tag option.
package custom

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/jsonbridge"
	"github.com/gcfgen/gcfgen/runtime/internal/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/writer"
)

// Error wraps the error of the named method, if there is one.
func Error(method string, err error) *fault.Error {
	if err == nil {
		return nil
	}
	return fault.New(fault.Marshaler, "%s: %w", method, err)
}

// EncodeJSON writes the value that m marshals itself to.
func EncodeJSON(w *writer.Writer, m json.Marshaler) {
	data, err := m.MarshalJSON()
	if err != nil {
		writer.Fail(w, Error("MarshalJSON", err))
		return
	}
	sound := writer.Err(w) == nil
	jsonbridge.Write(w, data)
	if err := writer.Err(w); sound && err != nil {
		fault.Detach(err, "in the result of MarshalJSON")
	}
}

// EncodeText writes the string that m marshals itself to.
func EncodeText(w *writer.Writer, m encoding.TextMarshaler) {
	text, err := m.MarshalText()
	if err != nil {
		writer.Fail(w, Error("MarshalText", err))
		return
	}
	w.String(scalar.View(text))
}

// DecodeJSON gives u the next value as compact JSON. That includes null.
func DecodeJSON(r *reader.Reader, u json.Unmarshaler) {
	if !r.Present() {
		return
	}
	if data := jsonbridge.Read(r); reader.Err(r) == nil {
		if err := u.UnmarshalJSON(data); err != nil {
			reader.Fail(r, Error("UnmarshalJSON", err))
		}
	}
}

// DecodeText gives u, a pointer, the next value, which must be a string. Null does not reach the
// method; it empties a slice or a map and leaves anything else alone.
func DecodeText(r *reader.Reader, u encoding.TextUnmarshaler) {
	if reader.Null(r) {
		if v := reflect.Indirect(reflect.ValueOf(u)); v.CanSet() && (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) {
			v.SetZero()
		}
		return
	}
	if text, ok := reader.Text(r, "a type with UnmarshalText"); ok && reader.Err(r) == nil {
		if err := u.UnmarshalText([]byte(text)); err != nil {
			reader.Fail(r, Error("UnmarshalText", err))
		}
	}
}
