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
	"github.com/gcfgen/gcfgen/runtime/internal/scan"
)

// Signed is any signed integer type.
type Signed interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64
}

// Unsigned is any unsigned integer type.
type Unsigned interface {
	~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Whether an optional member is there is a branch that a processor cannot predict. So the common
// paths below do the same work either way, and only choose where its result goes.

// target returns p, or a place to discard the result if v is null or absent.
func target[T any](v *parser.Value, p, discard *T) *T {
	if v.Kind <= parser.Null {
		p = discard
	}
	return p
}

// word returns the start and the length of a token, or those of the stand-in if v is null or absent.
func (r *Reader) word(v *parser.Value, standIn uint64, length uint32) (uint64, int) {
	x, n := r.doc.Word(v), v.N
	if v.Kind <= parser.Null {
		x, n = standIn, length
	}
	return x, int(n)
}

// bareOrMissing reports whether v is a bare token, null or absent.
func bareOrMissing(v *parser.Value) bool {
	return (1<<parser.Bare|1<<parser.Null|1<<parser.Absent)>>(v.Kind&31)&uint32(1) != 0
}

// String decodes a string.
func String(r *Reader, p *string) {
	if v := Take(r); v.Kind <= parser.Text {
		var discard string
		*target(v, p, &discard) = r.doc.Token(v)
	} else if s, ok := r.stringOf(v, "string"); ok {
		*p = s
	}
}

// Text takes the next value and returns it if it is a string, for the named Go type.
func Text(r *Reader, goType string) (string, bool) { return r.stringOf(Take(r), goType) }

func (r *Reader) stringOf(v *parser.Value, goType string) (string, bool) {
	if v.Kind == parser.Escaped {
		return r.unescape(r.doc.Token(v)), true
	}
	s, ok := r.doc.String(v)
	if !ok {
		return r.notString(v, goType)
	}
	return s, true
}

// unescape puts short strings into shared chunks, since there may be one in every row.
func (r *Reader) unescape(token string) string {
	const maxChunk = 1024
	if cap(r.chunk)-len(r.chunk) < len(token) {
		if len(token) > maxChunk/8 {
			return scalar.Unescape(token)
		}
		r.chunk = make([]byte, 0, max(len(token), min(2*cap(r.chunk), maxChunk)))
	}
	start := len(r.chunk)
	r.chunk = scalar.AppendUnescaped(r.chunk, token)
	return scalar.View(r.chunk[start:])
}

// Bool decodes a boolean.
func Bool(r *Reader, p *bool) {
	v := Take(r)
	if b, ok := scalar.WordBool(r.word(v, scan.Word(scalar.True+"    "), uint32(len(scalar.True)))); ok && bareOrMissing(v) {
		var discard bool
		*target(v, p, &discard) = b
	} else {
		Mismatch(r, "bool")
	}
}

// Integer decodes an integer of any size, and refuses one that does not fit.
func Integer[T Signed | Unsigned](r *Reader, p *T) {
	v := Take(r)
	if bareOrMissing(v) {
		var n uint64
		var ok bool
		if x, length := r.word(v, '0', 1); length <= 8 {
			n, ok = scalar.WordUint(x, length)
		} else {
			n, ok = scalar.LongUint(x, scan.Word(r.doc.Token(v)[length-8:]), length)
		}
		if ok && T(n) >= 0 && uint64(T(n)) == n {
			var discard T
			*target(v, p, &discard) = T(n)
			return
		}
	}
	if n, ok := r.integerOf(v, int(unsafe.Sizeof(*p))*8, ^T(0) < 0); ok {
		*p = T(n)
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
	if bareOrMissing(v) && bits == 64 {
		if f, ok := scalar.WordDecimal(r.word(v, '0', 1)); ok {
			var discard T
			*target(v, p, &discard) = T(f)
			return
		}
	}
	if f, ok := r.floatOf(v, bits); ok {
		*p = T(f)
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
