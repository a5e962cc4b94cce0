package reader

import (
	"encoding/base64"
	"math"
	"strconv"
	"time"
	"unsafe"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/scalar"
)

// Signed and Unsigned are Go's integer types.
type (
	Signed interface {
		~int | ~int8 | ~int16 | ~int32 | ~int64
	}
	Unsigned interface {
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
	}
)

// String decodes a string.
func String(r *Reader, p *string) {
	v := Take(r)
	if v.Kind == parser.Text {
		*p = r.doc.Token(v)
	} else if v.Kind > parser.Null {
		if s, ok := r.stringOf(v, "string"); ok {
			*p = s
		}
	}
}

// Text takes the next value and returns it if it is a string, for the named Go type.
func Text(r *Reader, goType string) (string, bool) { return r.stringOf(Take(r), goType) }

func (r *Reader) stringOf(v *parser.Value, goType string) (string, bool) {
	s, ok := r.doc.String(v)
	if !ok {
		Mismatch(r, goType)
	}
	return s, ok
}

// Bool decodes a boolean.
func Bool(r *Reader, p *bool) {
	v := Take(r)
	if v.Kind <= parser.Null {
		return
	}
	if b, ok := r.doc.Bool(v); ok {
		*p = b
	} else {
		Mismatch(r, "bool")
	}
}

// Integer decodes an integer of any size, and refuses one that does not fit.
func Integer[T Signed | Unsigned](r *Reader, p *T) {
	v := Take(r)
	if v.Kind == parser.Bare {
		n, ok := scalar.WordUint(r.doc.Word(v), int(v.N))
		if !ok {
			n, ok = scalar.SmallUint(r.doc.Token(v))
		}
		if ok && T(n) >= 0 && uint64(T(n)) == n {
			*p = T(n)
			return
		}
	}
	if v.Kind > parser.Null {
		if n, ok := r.integerOf(v, int(unsafe.Sizeof(*p))*8, ^T(0) < 0); ok {
			*p = T(n)
		}
	}
}

func (r *Reader) integerOf(v *parser.Value, bits int, signed bool) (int64, bool) {
	low, high := int64(math.MinInt64)>>(64-bits), int64(math.MaxInt64)>>(64-bits)
	if !signed {
		low, high = 0, int64(min(uint64(math.MaxUint64)>>(64-bits), math.MaxInt64))
	}
	token, ok := r.doc.Number(v)
	var n int64
	var err *fault.Error
	if ok {
		n, ok, err = scalar.WholeNumber(token)
	}
	switch {
	case err != nil:
		Fail(r, err)
	case !ok:
		Mismatch(r, integerName(bits, signed))
	case n < low || n > high:
		Fail(r, fault.New(fault.OutOfRange, "%d does not fit in %s", n, integerName(bits, signed)))
	default:
		return n, true
	}
	return 0, false
}

func integerName(bits int, signed bool) string {
	name := "int"
	if !signed {
		name = "uint"
	}
	if bits == strconv.IntSize {
		return name
	}
	return name + strconv.Itoa(bits)
}

// Float decodes a number.
func Float[T ~float32 | ~float64](r *Reader, p *T) {
	v, bits := Take(r), int(unsafe.Sizeof(*p))*8
	if v.Kind == parser.Bare && bits == 64 {
		if f, ok := scalar.WordDecimal(r.doc.Word(v), int(v.N)); ok {
			*p = T(f)
			return
		}
	}
	if v.Kind > parser.Null {
		if f, ok := r.floatOf(v, bits); ok {
			*p = T(f)
		}
	}
}

func (r *Reader) floatOf(v *parser.Value, bits int) (float64, bool) {
	token, ok := r.doc.Number(v)
	if !ok {
		Mismatch(r, "float"+strconv.Itoa(bits))
		return 0, false
	}
	f, err := scalar.ParseFloat(token, bits)
	if err != nil {
		Fail(r, err)
	}
	return f, err == nil
}

// Number decodes a json.Number, from a number or from a string that spells one.
func Number(r *Reader, p *string) {
	v := Take(r)
	if token, ok := r.doc.Number(v); ok {
		if _, ok := r.floatOf(v, 64); ok {
			*p = token
		}
	} else if s, ok := r.doc.String(v); ok && scalar.IsNumber(s) {
		*p = s
	} else {
		Mismatch(r, "json.Number")
	}
}

// Time decodes a string in RFC 3339 form.
func Time(r *Reader, p *time.Time) {
	v := Take(r)
	if v.Kind == parser.Bare {
		if t, ok := scalar.ParseUsualTime(r.doc.Token(v)); ok {
			*p = t
			return
		}
	}
	if s, ok := r.stringOf(v, "time.Time"); ok {
		var t time.Time
		if r.text = append(r.text[:0], s...); t.UnmarshalText(r.text) != nil {
			Mismatch(r, "time.Time, which takes RFC 3339")
			return
		}
		*p = t
	}
}

// Bytes decodes a byte slice from a string in base64, or from an array of numbers.
func Bytes(r *Reader, p *[]byte) {
	if kind := Peek(r).Kind; kind == parser.Array || kind == parser.Null {
		if Slice(r, p) {
			for i := range *p {
				Integer(r, &(*p)[i])
			}
			r.End()
		}
	} else if s, ok := Text(r, "[]byte"); ok {
		b, err := base64.StdEncoding.DecodeString(s)
		if err != nil {
			Mismatch(r, "[]byte, which takes base64")
			return
		}
		*p = b
	}
}
