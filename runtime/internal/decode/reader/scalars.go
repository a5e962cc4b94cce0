package reader

import (
	"encoding/base64"
	"math"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// AnyInteger is any signed or unsigned integer type.
type AnyInteger interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// String decodes a string.
func String(r *Reader, p *string) {
	v := Take(r)
	if v.Kind > parser.Text {
		if s, ok := r.stringOf(v, "string"); ok {
			*p = s
		}
		return
	}
	// Whether an optional member is there is a branch that a processor cannot predict, so this does
	// the same work either way.
	*p = memory.Choose(v.Kind == parser.Text, r.doc.Token(v), *p)
}

// Text takes the next value and returns it if it is a string, for the named Go type. It charges
// for the copy that such a type makes.
func Text(r *Reader, goType string) (string, bool) {
	s, ok := r.stringOf(Take(r), goType)
	return s, ok && Spend(r, len(s))
}

func (r *Reader) stringOf(v *parser.Value, goType string) (string, bool) {
	if v.Kind == parser.Escaped {
		return r.unescape(v), true
	}
	s, ok := r.doc.String(v)
	if !ok {
		return r.notString(v, goType)
	}
	return s, true
}

// Bool decodes a boolean.
func Bool(r *Reader, p *bool) {
	if v := Take(r); v.Kind > parser.Null {
		if b, ok := r.doc.Bool(v); ok {
			*p = b
		} else {
			r.notBool(v, p)
		}
	}
}

// Integer decodes an integer of any size, and refuses one that does not fit.
func Integer[T AnyInteger](r *Reader, p *T) {
	v := Take(r)
	if v.Kind == parser.Bare && v.N <= 8 {
		if n, ok := scalar.WordUint(r.doc.Word(v), int(v.N)); ok && holds[T](n) {
			*p = T(n)
			return
		}
	} else if v.Kind == parser.Bare && memory.SizeOf[T]() == 8 {
		if n, ok := scalar.LongUint(r.doc.Word(v), memory.WordAt(r.doc.Source, int(v.At+v.N-8)), int(v.N)); ok {
			*p = T(n)
			return
		}
	}
	if v.Kind > parser.Null {
		if n, ok := r.integerOf(v, memory.SizeOf[T]()*8, ^T(0) < 0); ok {
			*p = T(n)
		}
	}
}

// holds reports whether a T holds n, which is less than scalar.WordLimit.
func holds[T AnyInteger](n uint64) bool { return memory.SizeOf[T]() >= 4 || uint64(T(n)) == n }

func (r *Reader) integerOf(v *parser.Value, bits int, signed bool) (int64, bool) {
	low, high := int64(math.MinInt64)>>(64-bits), int64(math.MaxInt64)>>(64-bits)
	if !signed {
		low, high = 0, int64(min(uint64(math.MaxUint64)>>(64-bits), math.MaxInt64))
	}
	token, ok := r.doc.Number(v)
	if bits == 64 && !signed && r.doc.Profile != scalar.Generic {
		if n, err := strconv.ParseUint(token, 10, bits); err == nil {
			return int64(n), true
		}
	}
	var n int64
	var err *fault.Error
	if ok {
		n, ok, err = scalar.WholeNumber(token)
	}
	switch {
	case err != nil:
		Fail(r, err)
	case !ok:
		Mismatch(r, "int")
	case n < low || n > high:
		Fail(r, fault.New(fault.OutOfRange, "%d is out of range; write an integer from %d to %d", n, low, high))
	default:
		return n, true
	}
	return 0, false
}

// Float decodes a number.
func Float[T ~float32 | ~float64](r *Reader, p *T) {
	v, bits := Take(r), memory.SizeOf[T]()*8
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
		Mismatch(r, "float64")
		return 0, false
	}
	f, err := scalar.ParseFloat(token, bits, r.doc.Profile)
	if err != nil {
		Fail(r, err)
	}
	return f, err == nil
}

// Number decodes a json.Number, from a number or from a string that spells one.
func Number(r *Reader, p *string) {
	v := Take(r)
	if token, ok := r.doc.Number(v); ok {
		if err := r.doc.CheckNumbers(v); err != nil {
			Fail(r, err)
			return
		}
		*p = token
	} else if s, ok := r.doc.String(v); ok && Spend(r, len(s)) && scalar.IsNumber(s) {
		*p = s
	} else {
		Mismatch(r, "json.Number")
	}
}

// Bytes decodes a byte slice from a string in base64, or from an array of numbers.
func Bytes(r *Reader, p *[]byte) {
	if IsArray(r) || Peek(r).Kind == parser.Null {
		if Slice(r, p) {
			for i := range *p {
				Integer(r, &(*p)[i])
			}
			r.End()
		}
	} else if s, ok := Text(r, "[]byte"); ok {
		b, err := base64.StdEncoding.DecodeString(s)
		if err != nil {
			Mismatch(r, "[]byte")
			return
		}
		*p = b
	}
}
