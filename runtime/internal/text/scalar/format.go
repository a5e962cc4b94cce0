package scalar

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// AppendInt appends the digits of n, with its sign. It grows dst unless that has TokenRoom.
func AppendInt(dst []byte, n int64) []byte {
	dst = slices.Grow(dst, TokenRoom)
	return dst[:len(dst)+PutInt(memory.End(dst), n)]
}

// AppendFloat is AppendInt for the canonical form of f, which is finite.
func AppendFloat(dst []byte, f float64) []byte {
	dst = slices.Grow(dst, TokenRoom)
	return dst[:len(dst)+PutFloat(memory.End(dst), f)]
}

// CheckUint returns an error if n is outside int64, where only the dense profile carries it.
func CheckUint(n uint64, in Context) *fault.Error {
	if n <= math.MaxInt64 || in != Generic {
		return nil
	}
	err := intRangeError(strconv.FormatUint(n, 10))
	err.Remedy += `, with the ",string" tag option if it is a field, or else with strconv.FormatUint`
	return err
}

// CheckFloat returns an error if f has no GCF form.
func CheckFloat(f float64) *fault.Error {
	if math.Abs(f) <= math.MaxFloat64 {
		return nil
	}
	return notFinite(f)
}

func notFinite(f float64) *fault.Error {
	return fault.New(fault.UnsupportedValue, "%v has no GCF form; send null or a string in its place", f)
}

// putAnyFloat is PutFloat for a number with many digits.
func putAnyFloat(to memory.Address, f float64) int {
	abs := math.Abs(f)
	switch {
	case !(abs <= math.MaxFloat64):
		return 0
	case abs < exactLimit && float64(int64(f)) == f:
		return PutInt(to, int64(f))
	}
	// For 1.25e+01, the first digit moves onto the point, so that the digits are in one piece.
	text, d := strconv.AppendFloat(make([]byte, 0, 32), abs, 'e', -1, 64), decimal{}
	e := bytes.LastIndexByte(text, 'e')
	for _, c := range text[e+2:] {
		d.point = 10*d.point + int(c-'0')
	}
	if text[e+1] == '-' {
		d.point = -d.point
	}
	first := min(e-1, 1)
	text[first] = text[0]
	d.digits, d.point = text[first:e], d.point+1
	return len(d.appendTo(memory.Elements(memory.As[byte](to), TokenRoom)[:0], f < 0))
}

// Widen returns the double that the shortest decimal form of f denotes: 0.1 for float32(0.1),
// which is the value that encoding/json sends.
func Widen(f float32) float64 {
	// Any decimal of six digits survives a float32, so one that reads back as f is its shortest form.
	if short := math.Round(float64(f)*1e3) / 1e3; float32(short) == f && math.Abs(short) < 1e3 {
		return short
	}
	var buf [24]byte
	wide, _ := strconv.ParseFloat(memory.String(strconv.AppendFloat(buf[:0], float64(f), 'e', -1, 32)), 64)
	return wide
}
