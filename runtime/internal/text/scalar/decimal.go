package scalar

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// A number that arrives as text is respelled digit by digit, and never goes through a double, which
// would turn 1.000000000000000001 into 1. Where a double does hold it, the result is the same.

// decimal is a number without its sign and the zeros at its ends. point of its digits stand before the
// decimal point: 120.50 is "1205" and 3, 0.05 is "5" and -1, and 0 has no digits.
type decimal struct {
	digits []byte
	point  int
}

// decimalOf takes apart a number token, with its digits in buf. It reports false for an exponent so long
// that no sum could be done with it.
func decimalOf(buf []byte, token string) (d decimal, ok bool) {
	var exponent int64
	var err error
	if i := max(strings.IndexByte(token, 'e'), strings.IndexByte(token, 'E')); i >= 0 {
		exponent, err = strconv.ParseInt(token[i+1:], 10, 30)
		token = token[:i]
	}
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(token, "-"), ".")
	digits := bytes.TrimLeft(append(append(buf, whole...), fraction...), "0")
	d = decimal{bytes.TrimRight(digits, "0"), len(digits) - len(fraction) + int(exponent)}
	return d, err == nil || len(digits) == 0
}

// appendTo appends the canonical spelling of d (spec 2.3.1), which has an exponent below a millionth and
// from exactLimit on.
func (d decimal) appendTo(dst []byte, negative bool) []byte {
	const zeros, limit = "0000000000000000", "9007199254740992"
	if len(d.digits) == 0 {
		return append(dst, '0')
	}
	if negative {
		dst = append(dst, '-')
	}
	switch {
	case -6 < d.point && d.point <= 0:
		return append(append(dst, "0.00000"[:2-d.point]...), d.digits...)
	case 0 < d.point && d.point < len(d.digits):
		return append(append(append(dst, d.digits[:d.point]...), '.'), d.digits[d.point:]...)
	case 0 < d.point && d.point < len(limit), d.point == len(limit) && string(d.digits) < limit:
		return append(append(dst, d.digits...), zeros[:d.point-len(d.digits)]...)
	}
	dst = append(dst, d.digits[0])
	if len(d.digits) > 1 {
		dst = append(append(dst, '.'), d.digits[1:]...)
	}
	dst = append(dst, 'e')
	if d.point > 0 {
		dst = append(dst, '+')
	}
	return strconv.AppendInt(dst, int64(d.point-1), 10)
}

// finiteDigits is how many digits before the point are never too many for a double.
const finiteDigits = 308

// AppendNumber appends the canonical form of a token for which IsNumber holds. An integer outside
// int64 is an error, and so is a number beyond the largest double, which other readers take for infinity.
// The dense profile takes any number, as it is spelled.
func AppendNumber(dst []byte, token string, in Context) ([]byte, *fault.Error) {
	if in != Generic || isCanonical(token) {
		return append(dst, token...), nil
	}
	if IsInteger(token) {
		n, err := ParseInt(token)
		return AppendInt(dst, n), err
	}
	d, ok := decimalOf(make([]byte, 0, TokenRoom), token)
	if d.point > finiteDigits {
		if _, err := ParseFloat(token, 64, in); err != nil {
			return dst, err
		}
	}
	if !ok {
		return append(dst, token...), nil
	}
	return d.appendTo(dst, token[0] == '-'), nil
}

// isCanonical recognises most number tokens that are already in canonical form.
func isCanonical(token string) bool {
	fraction := false
	for i := range len(token) {
		if token[i] > '9' {
			return false
		}
		fraction = fraction || token[i] == '.'
	}
	if !fraction {
		return len(token) <= 18 && token != "-0"
	}
	return len(token) <= finiteDigits && token[len(token)-1] != '0' && !strings.HasPrefix(strings.TrimPrefix(token, "-"), "0.000000")
}
