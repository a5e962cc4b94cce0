package govalue

import (
	"cmp"
	"encoding"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// encodeQuoted writes a boolean, number or string as a string that holds its JSON text.
func encodeQuoted(w *record.Writer, v reflect.Value) {
	var buf [64]byte
	text, err := appendQuoted(buf[:0], v)
	if err != nil {
		record.Fail(w, err)
		return
	}
	w.String(memory.String(text))
}

// appendQuoted appends that text.
func appendQuoted(dst []byte, v reflect.Value) ([]byte, *fault.Error) {
	switch {
	case v.CanInt():
		return strconv.AppendInt(dst, v.Int(), 10), nil
	case v.CanUint():
		return strconv.AppendUint(dst, v.Uint(), 10), nil
	case v.CanFloat():
		if err := scalar.CheckFloat(v.Float()); err != nil {
			return dst, err
		}
		return appendJSONFloat(dst, v.Float(), v.Type().Bits()), nil
	case v.Kind() == reflect.Bool:
		return strconv.AppendBool(dst, v.Bool()), nil
	case v.Type() == reflect.TypeFor[json.Number]():
		text := cmp.Or(v.String(), "0")
		return append(dst, text...), scalar.CheckNumber(text)
	}
	return appendJSONString(dst, v.String()), nil
}

// appendJSONFloat differs from the canonical form where JSON's does: it keeps the sign of zero,
// and has no exponent below 1e21.
func appendJSONFloat(dst []byte, f float64, bits int) []byte {
	if bits == 32 {
		f = scalar.Widen(float32(f))
	}
	if abs := math.Abs(f); abs == 0 || 1 <= abs && abs < 1e21 {
		return strconv.AppendFloat(dst, f, 'f', -1, 64)
	}
	return scalar.AppendFloat(dst, f)
}

// appendJSONString leaves escapes to encoding/json, since its choice of them is data here.
func appendJSONString(dst []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || strings.IndexByte(`"\<>&`, c) >= 0 {
			// Marshaling a string cannot fail, and the copy keeps the caller's value off the heap.
			text, _ := json.Marshal(strings.Clone(s))
			return append(dst, text...)
		}
	}
	return append(append(append(dst, '"'), s...), '"')
}

// DecodeQuoted decodes a string that holds JSON text into the boolean, number or string that p
// points to.
func DecodeQuoted(r *reader.Reader, p reflect.Value) {
	form := quotedForm(p.Elem().Kind())
	if tag.JSONv2 {
		// The option does not reach a type's own method.
		switch u := p.Interface().(type) {
		case json.Unmarshaler:
			DecodeJSON(r, u)
			return
		case encoding.TextUnmarshaler:
			DecodeText(r, u)
			return
		}
		if reader.Null(r) {
			return
		}
	}
	// Null is not quoted, and a type's own method is told of it.
	text, ok := "null", reader.Null(r)
	if !ok {
		text, ok = reader.Text(r, form)
	}
	if !ok || reader.Err(r) != nil {
		return
	}
	if err := unquote(text, p); err != nil {
		reader.Fail(r, fault.New(fault.TypeMismatch, "cannot decode %s into %s: %w", fault.Excerpt(text), form, err))
	}
}

// quotedForm words what a field of the given kind takes under the "string" option.
func quotedForm(kind reflect.Kind) string {
	switch {
	case kind == reflect.Bool:
		return `a boolean in quotes, as in "true"`
	case kind <= reflect.Float64:
		return `a number in quotes, as in "12"`
	}
	return "a string that holds JSON text"
}

// unquote sets *p from the text inside the string. Dialects differ in what they take besides strict
// JSON, so for that encoding/json is shown a field with the option.
func unquote(text string, p reflect.Value) error {
	u, isJSON := p.Interface().(json.Unmarshaler)
	_, isText := p.Interface().(encoding.TextUnmarshaler)
	switch v := p.Elem(); {
	case isJSON && text != "":
		return u.UnmarshalJSON([]byte(text))
	case isJSON, isText:
		return json.Unmarshal([]byte(text), p.Interface())
	case (v.CanInt() || v.CanUint()) && text != "null" && !strings.HasPrefix(text, "+"):
		return setInteger(v, text)
	case text != "null" && text == strings.TrimSpace(text) && json.Unmarshal([]byte(text), p.Interface()) == nil:
		return nil
	}
	holder := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: p.Type(), Tag: `json:",string"`}}))
	holder.Elem().Field(0).Set(p)
	return json.Unmarshal(asMember(scalar.AppendQuoted(nil, text)), holder.Interface())
}

const quotedPrefix = `{"V":`

// asMember returns a JSON object that has value under the name V.
func asMember(value []byte) []byte { return slices.Concat([]byte(quotedPrefix), value, []byte("}")) }

// setInteger sets a signed or unsigned integer from its decimal digits, if they fit.
func setInteger(v reflect.Value, digits string) error {
	if v.CanInt() {
		n, err := strconv.ParseInt(digits, 10, v.Type().Bits())
		if err == nil {
			v.SetInt(n)
		}
		return err
	}
	n, err := strconv.ParseUint(digits, 10, v.Type().Bits())
	if err == nil {
		v.SetUint(n)
	}
	return err
}
