package scalar

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scan"
)

// A short number is put together in a word (see package scan) and written in one store. With the
// lowest byte first, the EightDigits of 407 are 0 0 0 0 0 4 0 7. OR with '0' in each byte makes that
// text, and a shift by the five low zero bytes leaves "407". The number 12.5 is 12500 thousandths,
// or 0 0 0 1 2 5 0 0. Its whole part moves down one byte to make room for the point, which gives
// "0012.500". A shift drops the zeros in front, and the length leaves out those behind.

// threeDigits holds the last three of the EightDigits of each number below 1000.
var threeDigits = func() (t [1024]uint32) {
	for n := range uint32(1000) {
		t[n] = n/100 | n/10%10<<8 | n%10<<16
	}
	return t
}()

// EightDigits returns the decimal digits of n, which is below WordLimit, as the values 0 to 9 in
// the bytes of a word, the most significant lowest.
func EightDigits(n uint64) uint64 {
	millions, thousands := uint32(n)/1e6, uint32(n)/1e3
	return uint64(threeDigits[millions&1023])>>8 | uint64(threeDigits[(thousands-millions*1e3)&1023])<<16 |
		uint64(threeDigits[(uint32(n)-thousands*1e3)&1023])<<40
}

// SixDigits returns the text of n, which is below a million, with zeros in front.
func SixDigits(n uint64) uint64 {
	thousands := uint32(n) / 1e3
	return uint64(threeDigits[thousands&1023]) | uint64(threeDigits[(uint32(n)-thousands*1e3)&1023])<<24 | Zeros>>16
}

// TrimZeros turns the result of EightDigits into the text of the number and its length.
func TrimZeros(digits uint64) (text uint64, length int) {
	zeros := bits.TrailingZeros64(digits|1<<56) & 56
	return (digits | '0'*scan.Ones) >> zeros, 8 - zeros>>3
}

// Zeros turns all eight digits into text, by OR.
const Zeros = '0' * scan.Ones

// SmallLimit bounds the integers whose text is looked up.
const SmallLimit = 1000

// smallTexts holds the text of each of those, and its length in the top byte.
var smallTexts = func() (t [1024]uint32) {
	for n := range uint64(SmallLimit) {
		text, length := TrimZeros(EightDigits(n))
		t[n] = uint32(text) | uint32(length)<<24
	}
	return t
}()

// SmallDigits returns the text of n, which is below SmallLimit, and its length. The bytes after it are not zero.
func SmallDigits(n uint64) (text uint64, length int) {
	entry := smallTexts[n&1023]
	return uint64(entry), int(entry >> 24)
}

// WordLimit bounds the integers whose digits fit in a word.
const WordLimit = 100_000_000

// appendWord appends the first length bytes of text, in one store if there is room for it.
func appendWord(dst []byte, text uint64, length int) []byte {
	if n := len(dst); cap(dst)-n >= 8 {
		binary.LittleEndian.PutUint64(dst[n:n+8], text)
		return dst[:n+length]
	}
	var b [8]byte
	binary.LittleEndian.PutUint64(b[:], text)
	return append(dst, b[:length]...)
}

// AppendUint appends the digits of n.
func AppendUint(dst []byte, n uint64) []byte {
	if n < WordLimit {
		return AppendInt(dst, int64(n))
	}
	return appendWord(AppendUint(dst, n/WordLimit), EightDigits(n%WordLimit)|'0'*scan.Ones, 8)
}

// AppendInt appends the digits of n, with its sign.
func AppendInt(dst []byte, n int64) []byte {
	switch {
	case uint64(n) < WordLimit:
		text, length := TrimZeros(EightDigits(uint64(n)))
		return appendWord(dst, text, length)
	case n < 0:
		return AppendUint(append(dst, '-'), -uint64(n))
	}
	return AppendUint(dst, uint64(n))
}

// CheckUint returns an error if n is outside int64, where only the dense profile carries it.
func CheckUint(n uint64, in Context) *fault.Error {
	if n <= math.MaxInt64 || in != Generic {
		return nil
	}
	return fault.Advise(IntRangeError(strconv.FormatUint(n, 10)), `, with the ",string" tag option if it is a field, or else with strconv.FormatUint`)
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

// Most numbers have few decimals. If a count of thousandths or hundred-millionths reads back as f and has
// at most exactDigits digits, no other decimal that short does, so it is the shortest form.

// Thousandths returns f as a count of them, if WordFloat can write it.
func Thousandths(f float64) (n uint64, ok bool) {
	millis := int64(f*1e3 + 0.5)
	return uint64(millis), uint64(millis) < WordLimit/10 && float64(millis)/1e3 == f
}

// WordFloat turns the EightDigits of a count of Thousandths into the text of the number and its
// length. Four digits before the point and three after it fill one word.
func WordFloat(digits uint64) (text uint64, length int) {
	whole := digits << 24 >> 32
	zeros, places := bits.TrailingZeros64(whole|1<<24)&24, bits.Len64(digits>>40<<8)+7
	return (whole | digits>>40<<40 | ('0'*scan.Ones ^ ('0'^'.')<<32)) >> zeros, 4 + (places-zeros)>>3
}

// AppendFloat appends the canonical form of f (spec 2.3.1), which is finite.
func AppendFloat(dst []byte, f float64) []byte {
	if n, ok := Thousandths(f); ok {
		text, length := WordFloat(EightDigits(n))
		return appendWord(dst, text, length)
	}
	abs := math.Abs(f)
	if parts := uint64(int64(abs*WordLimit + 0.5)); 1e-6 <= abs && abs < 1e7 && float64(int64(parts))/WordLimit == abs {
		if f < 0 {
			dst = append(dst, '-')
		}
		dst = AppendInt(dst, int64(parts/WordLimit))
		fraction := EightDigits(parts % WordLimit)
		if fraction == 0 {
			return dst
		}
		return appendWord(append(dst, '.'), fraction|Zeros, 8-bits.LeadingZeros64(fraction)>>3) // without the zeros at the end
	}
	if abs < exactLimit && float64(int64(f)) == f {
		return AppendInt(dst, int64(f))
	}
	var buf [32]byte
	text := strconv.AppendFloat(buf[:0], f, 'e', -1, 64)
	if 1e-6 <= abs && abs < exactLimit {
		return appendWithoutExponent(dst, text)
	}
	// strconv pads the exponent to two digits.
	if n := len(text); text[n-4] == 'e' && text[n-2] == '0' {
		text = append(text[:n-2], text[n-1])
	}
	return append(dst, text...)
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
	var buf [24]byte
	wide, _ := strconv.ParseFloat(rawmem.String(strconv.AppendFloat(buf[:0], float64(f), 'e', -1, 32)), 64)
	return wide
}
