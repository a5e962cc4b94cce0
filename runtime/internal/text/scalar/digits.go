package scalar

import (
	"math"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// A number is written three digits at a time, from tables. Each store is of four bytes, of which the next
// store overwrites those that do not count. So 12045.5 is "12" from leading, "045" from middle, a point,
// and "5" from trailing. The Put functions check no bounds: the caller has made TokenRoom.

// TokenRoom is enough for a number or a time, and a word after it.
const TokenRoom = 48

// SmallLimit bounds the integers whose text is one entry of a table.
const SmallLimit = 1000

// digits is the text of a number below SmallLimit in the low bytes, and its length in the top one.
type digits uint32

func (d digits) length() int { return int(d >> 24) }

// put writes d at an offset, and returns the offset after it.
func (d digits) put(to memory.Address, at int) int {
	memory.PutHalf(to, at, uint32(d))
	return at + d.length()
}

// For 40 the tables hold "40", "040" and "04", and for 0 they hold "0", "000" and nothing.
var leading, middle, trailing = func() (leading, middle, trailing [1024]digits) {
	for n := range digits(SmallLimit) {
		text := '0' + n/100 | ('0'+n/10%10)<<8 | ('0'+n%10)<<16
		middle[n], leading[n], trailing[n] = text|3<<24, text|3<<24, text|3<<24
		for power, length := digits(100), digits(2); length > 0 && n < power; power, length = power/10, length-1 {
			leading[n] = text>>(8*(3-length)) | length<<24
		}
		for power := digits(10); power <= SmallLimit && n%power == 0; power *= 10 {
			trailing[n] -= 1 << 24
		}
	}
	return leading, middle, trailing
}()

// SmallDigits returns the text of n, which is below SmallLimit, and its length. The bytes after it are not zero.
func SmallDigits(n uint64) (text uint64, length int) {
	d := leading[n&1023]
	return uint64(d), d.length()
}

// ThreeDigits returns the text of n, which is below SmallLimit, with zeros in front. The bytes after it are not zero.
func ThreeDigits(n uint32) uint64 { return uint64(middle[n&1023]) }

// putSix writes n, which is below a million, with zeros in front, and returns the offset after it.
func putSix(to memory.Address, at int, n uint32) int {
	high := n / 1e3
	memory.PutHalf(to, at, uint32(middle[high&1023]))
	memory.PutHalf(to, at+3, uint32(middle[(n-high*1e3)&1023]))
	return at + 6
}

// PutInt writes the digits of n with its sign, and returns their length.
func PutInt(to memory.Address, n int64) int {
	switch {
	case uint64(n) < SmallLimit:
		return leading[n].put(to, 0)
	case uint64(n) < 1e6:
		return middle[uint32(n)%1e3].put(to, leading[uint32(n)/1e3&1023].put(to, 0))
	case n < 0:
		memory.PutHalf(to, 0, '-')
		return 1 + PutUint(memory.Advance(to, 1), -uint64(n))
	}
	return putSix(to, PutInt(to, int64(uint64(n)/1e6)), uint32(uint64(n)%1e6))
}

// PutUint is PutInt for any unsigned n.
func PutUint(to memory.Address, n uint64) int {
	if n < 1e6 {
		return PutInt(to, int64(n))
	}
	return putSix(to, PutInt(to, int64(n/1e6)), uint32(n%1e6))
}

// putFraction writes a point and a count of billionths without its last zeros, or nothing for 0, and returns
// the offset after that.
func putFraction(to memory.Address, at int, nanos uint32) int {
	first, rest := nanos/1e6, nanos%1e6
	memory.PutHalf(to, at, '.'|uint32(middle[first&1023])<<8)
	if rest == 0 {
		length := trailing[first&1023].length()
		return at + length + (length+3)>>2 // the point counts unless the length is 0
	}
	putSix(to, at+4, rest)
	if last := rest % 1e3; last != 0 {
		return at + 7 + trailing[last].length()
	}
	return at + 4 + trailing[rest/1e3&1023].length()
}

// PutFloat writes the canonical form of f (spec 2.3.1) and returns its length, or 0 if f is not finite.
//
// Most numbers have few decimals. If a count of billionths or thousandths reads back as f and has at most
// exactDigits digits, no other decimal that short does, so it is the shortest form.
func PutFloat(to memory.Address, f float64) int {
	abs, scale, toNanos := math.Abs(f), 1e9, uint32(1)
	if abs >= 1e6 {
		scale, toNanos = 1e3, 1e6
	}
	// From 1<<52 on a double has no fraction, so adding that rounds, and leaves the integer in the low bits.
	const rounder = 1 << 52
	sum := abs*scale + rounder
	parts := int64(math.Float64bits(sum) % rounder)
	if !(abs < 1e12) || (sum-rounder)/scale != abs || abs < 1e-6 && abs != 0 {
		return putAnyFloat(to, f)
	}
	whole, at := int64(abs), 0
	if f < 0 {
		memory.PutHalf(to, 0, '-')
		at = 1
	}
	nanos := uint32(parts-whole*int64(scale)) * toNanos
	if whole < SmallLimit {
		return putFraction(to, leading[whole&1023].put(to, at), nanos)
	}
	return putFraction(to, at+PutInt(memory.Advance(to, at), whole), nanos)
}
