package scalar

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// A number that arrives as text is respelled digit by digit, and never goes through a double, which
// would turn 1.000000000000000001 into 1. Where a double does hold it, the result is the same.

// decimal is a number without the zeros at its ends. Its digits are those of head and then tail,
// and point of them stand before the decimal point: 120.50 is "120", "5", 3, and 0.05 is "", "5", -1.
type decimal struct {
	head, tail string
	point      int
}

// decimalOf takes apart a number token without a sign. It reports false for an exponent so long
// that no sum could be done with it.
func decimalOf(token string) (d decimal, ok bool) {
	var exponent int64
	var err error
	if i := max(strings.IndexByte(token, 'e'), strings.IndexByte(token, 'E')); i >= 0 {
		exponent, err = strconv.ParseInt(token[i+1:], 10, 30)
		token = token[:i]
	}
	d.head, d.tail, _ = strings.Cut(token, ".")
	d.point = len(d.head) + int(exponent)
	d.tail = strings.TrimRight(d.tail, "0")
	if d.head == "0" {
		digits := strings.TrimLeft(d.tail, "0")
		d.head, d.tail, d.point = "", digits, d.point-1-(len(d.tail)-len(digits))
	} else if d.tail == "" {
		d.head = strings.TrimRight(d.head, "0")
	}
	return d, err == nil || d.len() == 0
}

func (d decimal) len() int { return len(d.head) + len(d.tail) }

// whole reports whether d is an integer.
func (d decimal) whole() bool { return d.len() <= d.point || d.len() == 0 }

// appendDigits appends the digits from one position up to another.
func (d decimal) appendDigits(dst []byte, from, to int) []byte {
	n := len(d.head)
	return append(append(dst, d.head[min(from, n):min(to, n)]...), d.tail[max(from-n, 0):max(to-n, 0)]...)
}

// AppendDecimal appends the canonical spelling (spec 2.3.1) of a number token that has a fraction or
// an exponent, with every digit that counts.
func AppendDecimal(dst []byte, token string) []byte {
	const zeros, limit = "0000000000000000", "9007199254740992" // exactLimit
	unsigned, negative := strings.CutPrefix(token, "-")
	d, ok := decimalOf(unsigned)
	switch {
	case !ok:
		return append(dst, token...)
	case d.len() == 0:
		return append(dst, '0')
	case negative:
		dst = append(dst, '-')
	}
	switch start := len(dst); {
	case -6 < d.point && d.point <= 0:
		return d.appendDigits(append(append(dst, "0."...), zeros[:-d.point]...), 0, d.len())
	case 0 < d.point && !d.whole():
		return d.appendDigits(append(d.appendDigits(dst, 0, d.point), '.'), d.point, d.len())
	case 0 < d.point && d.point <= len(limit):
		dst = append(d.appendDigits(dst, 0, d.len()), zeros[:d.point-d.len()]...)
		if cmp.Or(d.point-len(limit), strings.Compare(memory.String(dst[start:]), limit)) < 0 {
			return dst
		}
		dst = dst[:start]
	}
	dst = d.appendDigits(dst, 0, 1)
	if d.len() > 1 {
		dst = d.appendDigits(append(dst, '.'), 1, d.len())
	}
	dst = append(dst, 'e')
	if d.point > 0 {
		dst = append(dst, '+')
	}
	return AppendInt(dst, int64(d.point-1))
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
	if d, _ := decimalOf(strings.TrimPrefix(token, "-")); d.point > finiteDigits {
		if _, err := ParseFloat(token, 64, in); err != nil {
			return dst, err
		}
	}
	return AppendDecimal(dst, token), nil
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
