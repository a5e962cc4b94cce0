package govalue

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// methodError wraps the error of the named method, if there is one.
func methodError(method string, err error) *fault.Error {
	if err == nil {
		return nil
	}
	return fault.New(fault.Marshaler, "%s: %w", method, err)
}

// encodeJSON writes the value that m marshals itself to. A MarshalJSONTo comes first.
func encodeJSON(w *record.Writer, m json.Marshaler) {
	if hasNewer[marshalerTo](m) && encodeTo(w, m.(marshalerTo), false) {
		return
	}
	data, err := m.MarshalJSON()
	writeJSON(w, "MarshalJSON", data, err)
}

// writeJSON writes the result of the named method.
func writeJSON(w *record.Writer, method string, data []byte, err error) {
	if err != nil {
		record.Fail(w, methodError(method, err))
		return
	}
	sound := record.Err(w) == nil
	record.WriteJSON(w, data)
	if err := record.Err(w); sound && err != nil {
		fault.Detach(err, "in the result of "+method)
		if err.Code == fault.OutOfRange {
			err.Remedy = "a marshaler ignores tag options, so use a string, or a type whose only marshaler is MarshalText"
		}
	}
}

// encodeText writes the string that m marshals itself to. m has MarshalText or AppendText.
func encodeText(w *record.Writer, m any) {
	text, err := textOf(m)
	writeText(w, text, err)
}

func writeText(w *record.Writer, text []byte, err *fault.Error) {
	if err != nil {
		record.Fail(w, err)
		return
	}
	w.String(memory.String(text))
}

// implementsText reports whether t itself has one of those methods that encoding/json would call.
func implementsText(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) || tag.JSONv2 && t.Implements(reflect.TypeFor[encoding.TextAppender]())
}

// textOf returns the text of m, from the one of those methods that encoding/json would call.
func textOf(m any) ([]byte, *fault.Error) {
	if hasNewer[encoding.TextAppender](m) {
		text, err := m.(encoding.TextAppender).AppendText(nil)
		return text, methodError("AppendText", err)
	}
	text, err := m.(encoding.TextMarshaler).MarshalText()
	return text, methodError("MarshalText", err)
}

// DecodeJSON gives u the next value as compact JSON. That includes null. An UnmarshalJSONFrom
// comes first.
func DecodeJSON(r *reader.Reader, u json.Unmarshaler) {
	if hasNewer[unmarshalerFrom](u) && decodeFrom(r, u.(unmarshalerFrom), false) || !r.Present() {
		return
	}
	if data := reader.MarshalerJSON(r); reader.Err(r) == nil {
		check(r, "UnmarshalJSON", u.UnmarshalJSON(data))
	}
}

// check makes r fail if the named method has, on the value that was just taken.
func check(r *reader.Reader, method string, err error) {
	if err != nil {
		reader.Fail(r, methodError(method, err))
	}
}

// DecodeText gives u, a pointer, the next value, which must be a string. Null does not reach the
// method; it changes nothing, except that the Classic dialect empties a slice or a map.
func DecodeText(r *reader.Reader, u encoding.TextUnmarshaler) {
	if reader.Null(r) {
		if v := reflect.Indirect(reflect.ValueOf(u)); !tag.JSONv2 && v.CanSet() && (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) {
			v.SetZero()
		}
		return
	}
	if text, ok := reader.Text(r, "a string in quotes"); ok && reader.Err(r) == nil {
		check(r, "UnmarshalText", u.UnmarshalText(reader.Keep(r, text)))
	}
}

// DecodeEmbeddedTime is DecodeJSON for a struct whose UnmarshalJSON is that of t, which it embeds.
func DecodeEmbeddedTime(r *reader.Reader, u json.Unmarshaler, t *time.Time) {
	if hasNewer[unmarshalerFrom](u) || !reader.TryTime(r, t) {
		DecodeJSON(r, u)
	}
}

// hasNewer reports whether v has the method of encoding/json/v2 in I, and this program would call it.
func hasNewer[I any](v any) bool {
	if !tag.JSONv2 {
		return false
	}
	_, ok := v.(I)
	return ok
}
