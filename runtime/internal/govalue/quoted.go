package govalue

import (
	"cmp"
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

// The "string" option writes a boolean, a number or a string as a string that holds its JSON text.

// Quoted is a field with that option, for encoding/json to apply its rules to. It is laid out as a T.
type Quoted[T any] struct {
	V T `json:",string"` //nolint:staticcheck // T is a scalar, or has methods that can ask for the option.
}

// quotedCoder applies the option, which holds for scalars and pointers to them. The methods of
// encoding/json/v2 are told of it.
func (b builder) quotedCoder(t reflect.Type) *Coder {
	c, wrapper := b.coder(t), &Coder{Type: t}
	if isScalar(t) && !hasOwnMarshalGCF(t) {
		holder := reflect.StructOf([]reflect.StructField{{Name: "V", Type: t, Tag: `json:",string"`}})
		c = new(*c)
		c.Decode = func(r *reader.Reader, p memory.Address) { DecodeQuoted(r, reflect.NewAt(holder, p)) }
		if !has[json.Marshaler](t) && !hasText(t) {
			c.Encode = func(w *record.Writer, p memory.Address) { encodeQuoted(w, valueAt(t, p)) }
		}
	}
	switch {
	case t.Kind() == reflect.Pointer && t.Elem().Kind() != reflect.Pointer && (t.Name() == "" || tag.JSONv2):
		wrapper.Encode, wrapper.Decode = pointerCoder(b.quotedCoder(t.Elem()))
	case hasV2Methods(t) && !hasOwnMarshalGCF(t):
		wrapper.Encode, wrapper.Decode = v2First(c, true)
	default:
		return c
	}
	return wrapper
}

func encodeQuoted(w *record.Writer, v reflect.Value) {
	text, err := appendQuoted(make([]byte, 0, 64), v)
	writeText(w, text, err)
}

// appendQuoted appends the text inside the string.
func appendQuoted(dst []byte, v reflect.Value) ([]byte, *fault.Error) {
	switch {
	case v.CanInt():
		return strconv.AppendInt(dst, v.Int(), 10), nil
	case v.CanUint():
		return strconv.AppendUint(dst, v.Uint(), 10), nil
	case v.CanFloat():
		return appendJSONFloat(dst, v.Float(), v.Type().Bits()), scalar.CheckFloat(v.Float())
	case v.Kind() == reflect.Bool:
		return strconv.AppendBool(dst, v.Bool()), nil
	case v.Type() == numberType:
		text := cmp.Or(v.String(), "0")
		return append(dst, text...), scalar.CheckNumber(text)
	case !strings.ContainsFunc(v.String(), mayBeEscaped):
		return append(append(append(dst, '"'), v.String()...), '"'), nil
	}
	// The choice of escapes is data here. Marshaling a string cannot fail, and the copy keeps the
	// caller's value off the heap.
	text, _ := json.Marshal(strings.Clone(v.String()))
	return append(dst, text...), nil
}

func mayBeEscaped(c rune) bool { return c < ' ' || c > '~' || strings.ContainsRune(`"\<>&`, c) }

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

// DecodeQuoted decodes such a string. holder points to a Quoted. The dialects differ in what they take,
// so all but plain numbers is left to encoding/json.
func DecodeQuoted(r *reader.Reader, holder reflect.Value) {
	v, form := holder.Elem().Field(0), `a string that holds JSON text, such as "true"`
	if v.CanInt() || v.CanUint() || v.CanFloat() {
		form = `a number in quotes, as in "12"`
	}
	own := unmarshaler(v.Type())
	if own != nil && tag.JSONv2 { // the option does not reach the method
		own(r, holder.UnsafePointer())
		return
	}
	value := []byte("null") // which is not quoted, and of which a method is told
	if !reader.Null(r) {
		text, ok := reader.Text(r, form)
		if !ok || reader.Err(r) != nil || own == nil && scalar.IsNumber(text) && setNumber(v, text) {
			return
		}
		value = scalar.AppendQuoted(nil, text)
	}
	if err := json.Unmarshal(objectOf("V", value), holder.Interface()); err != nil {
		reader.Fail(r, fault.New(fault.TypeMismatch, "cannot decode %s into %s: %w", fault.Excerpt(strings.Trim(string(value), `"`)), form, err))
	}
}

// objectOf returns a JSON object of one member.
func objectOf(name string, value []byte) []byte {
	return slices.Concat(scalar.AppendQuoted([]byte("{"), name), []byte(":"), value, []byte("}"))
}

// setNumber sets v from decimal text, and reports whether v is a number that it fits.
func setNumber(v reflect.Value, text string) bool {
	switch {
	case v.CanInt():
		if n, err := strconv.ParseInt(text, 10, v.Type().Bits()); err == nil {
			v.SetInt(n)
			return true
		}
	case v.CanUint():
		if n, err := strconv.ParseUint(text, 10, v.Type().Bits()); err == nil {
			v.SetUint(n)
			return true
		}
	case v.CanFloat():
		return json.Unmarshal([]byte(text), v.Addr().Interface()) == nil
	}
	return false
}
