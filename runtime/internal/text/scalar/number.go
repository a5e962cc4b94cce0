package scalar

import (
	"math"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// exactLimit is where doubles stop being exact for every integer.
const exactLimit = 1 << 53

// exactDigits is how many decimal digits always survive a trip through a double.
const exactDigits = 15

// NumberLen returns the length of the number at the start of s (spec 2.3), or 0, and whether
// it is an integer: one without a fraction or an exponent.
func NumberLen(s string) (n int, integer bool) {
	if s != "" && s[0] == '-' {
		n = 1
	}
	switch {
	case n == len(s) || !isDigit(s[n]):
		return 0, false
	case s[n] == '0':
		n++
	default:
		n = skipDigits(s, n)
	}
	whole := n
	if n+1 < len(s) && s[n] == '.' && isDigit(s[n+1]) {
		n = skipDigits(s, n+1)
	}
	if n+1 < len(s) && s[n]|0x20 == 'e' {
		i := n + 1
		if s[i] == '+' || s[i] == '-' {
			i++
		}
		if end := skipDigits(s, i); end > i {
			n = end
		}
	}
	return n, n == whole
}

func skipDigits(s string, i int) int {
	for i < len(s) && isDigit(s[i]) {
		i++
	}
	return i
}

// IsNumber reports whether the whole token is a number.
func IsNumber(token string) bool {
	n, _ := NumberLen(token)
	return n > 0 && n == len(token)
}

// CheckNumber returns an error unless the text of a json.Number is a number.
func CheckNumber(text string) *fault.Error {
	if IsNumber(text) {
		return nil
	}
	return fault.New(fault.UnsupportedValue, "%s is not a number", fault.Excerpt(text))
}

// IsInteger reports whether the whole token is a number without a fraction or an exponent.
func IsInteger(token string) bool {
	n, integer := NumberLen(token)
	return integer && n == len(token)
}

// SmallUint reads the common case of an integer token: no sign and too few digits to overflow.
func SmallUint(token string) (n uint64, ok bool) {
	for i := range len(token) {
		digit := token[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + uint64(digit)
	}
	return n, len(token) == 1 || uint(len(token)-1) < 18 && token[0] != '0'
}

// ParseInt returns the value of a token for which IsInteger holds.
func ParseInt(token string) (int64, *fault.Error) {
	if n, ok := SmallUint(token); ok {
		return int64(n), nil
	}
	n, err := strconv.ParseInt(token, 10, 64)
	if err != nil {
		return 0, intRangeError(token)
	}
	return n, nil
}

// intRangeError reports an integer outside the format's domain (spec 2.3.2).
func intRangeError(digits string) *fault.Error {
	return fault.New(fault.OutOfRange, "the integer %s is outside int64; send it as a string", fault.Excerpt(digits))
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// usualDecimal reads the common case of a number token: a few digits, with no exponent. Both
// the digits and the power of ten are then exact doubles, so one division rounds correctly.
// It saves 5% of the instructions of decoding into an interface value.
func usualDecimal(token string) (f float64, ok bool) {
	sign := 1.0
	if len(token) > 1 && token[0] == '-' {
		sign, token = -1, token[1:]
	}
	if token == "" || len(token) > exactDigits {
		return 0, false
	}
	var digits int64
	point := len(token)
	for i := range len(token) {
		switch c := token[i]; {
		case isDigit(c):
			digits = digits*10 + int64(c-'0')
		case c == '.' && point == len(token) && i > 0 && i < len(token)-1:
			point = i
		default:
			return 0, false
		}
	}
	f = sign * float64(digits) / powersOfTen[max(len(token)-point-1, 0)]
	return f, point == 1 || token[0] != '0'
}

// ParseFloat returns the value of a token for which IsNumber holds, rounded to 32 or 64 bits.
func ParseFloat(token string, bits int, in Context) (float64, *fault.Error) {
	if f, ok := usualDecimal(token); ok && bits == 64 {
		return f, nil
	}
	if in == Generic && IsInteger(token) {
		if _, err := ParseInt(token); err != nil {
			return 0, err
		}
	}
	f, err := strconv.ParseFloat(token, bits)
	if err != nil {
		return 0, fault.New(fault.OutOfRange, "the number %s is too large for a float%d", fault.Excerpt(token), bits)
	}
	return f, nil
}

// WholeNumber returns the value of a number token that denotes an integer, however it is
// spelled: 100, 100.0 and 1e2 are one value (spec 1.1). ok is false if it denotes none exactly.
func WholeNumber(token string) (n int64, ok bool, err *fault.Error) {
	if IsInteger(token) {
		n, err = ParseInt(token)
		return n, err == nil, err
	}
	f, err := ParseFloat(token, 64, Generic)
	// The nearest double cannot tell whether the number is whole: that of 1.00000000000000001 is 1.
	d, _ := decimalOf(make([]byte, 0, TokenRoom), token)
	return int64(f), err == nil && math.Abs(f) < exactLimit && (len(d.digits) <= d.point || len(d.digits) == 0), err
}
