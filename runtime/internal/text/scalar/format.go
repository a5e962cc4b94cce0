package scalar

import (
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
	err := IntRangeError(strconv.FormatUint(n, 10))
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
	var buf [32]byte
	text, room := strconv.AppendFloat(buf[:0], f, 'e', -1, 64), memory.Elements(memory.As[byte](to), TokenRoom)
	if 1e-6 <= abs && abs < exactLimit {
		return len(appendWithoutExponent(room[:0], text))
	}
	// strconv pads the exponent to two digits.
	if n := len(text); text[n-4] == 'e' && text[n-2] == '0' {
		text = append(text[:n-2], text[n-1])
	}
	return copy(room, text)
}

// appendWithoutExponent appends a number such as -1.25e+01, whose exponent is from -6 to 15, as -12.5.
// That is faster than the 'f' format of strconv, which appends one digit at a time.
func appendWithoutExponent(dst, text []byte) []byte {
	if text[0] == '-' {
		dst, text = append(dst, '-'), text[1:]
	}
	e := len(text) - len("e+00")
	exponent, rest := int(text[e+2]-'0')*10+int(text[e+3]-'0'), text[min(2, e):e]
	switch {
	case text[e+1] == '-':
		return append(append(append(dst, "0.00000"[:1+exponent]...), text[0]), rest...)
	case exponent < len(rest):
		return append(append(append(append(dst, text[0]), rest[:exponent]...), '.'), rest[exponent:]...)
	}
	return append(append(append(dst, text[0]), rest...), "000000000000000"[:exponent-len(rest)]...)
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
