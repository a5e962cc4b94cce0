package scalar

import (
	"math/bits"
)

// The functions here read a token of n bytes, at least one, from the word x that starts with it.
// They cover the usual short tokens without a branch on any byte, and report false for all others.
//
// For "407", with the lowest byte first and ? for whatever follows the token:
//
//	XOR each byte with '0'       4 0 7 ? ? ? ? ?
//	shift the token to the top   0 0 0 0 0 4 0 7   adding 0x76 sets the top bit of a byte over 9
//	join neighbours, thrice      00 00 04 07, then 0000 0407, then 407
//
// In "4.5" that addition marks the point. The digits before it move up one byte to close the gap,
// which gives 45, and the one byte after the mark says to divide by 10.

// smallest holds the least value of n digits without a leading zero, with 8 in the place of 0.
var smallest = [8]uint64{1e7, 0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6}

// WordUint reads an integer token without a sign.
func WordUint(x uint64, n int) (value uint64, ok bool) {
	value, ok = wordDigits(x, n)
	return value, ok && value >= smallest[n&7]
}

// WordLimit bounds the integers whose digits fit in a word.
const WordLimit = 100_000_000

// LongUint is WordUint for a token of more than eight bytes, whose last eight are the word y.
func LongUint(x, y uint64, n int) (value uint64, ok bool) {
	high, highOK := wordDigits(x, n-8)
	low, lowOK := wordDigits(y, 8)
	return high*WordLimit + low, highOK && lowOK && byte(x) != '0'
}

// wordDigits reads up to eight digits.
func wordDigits(x uint64, n int) (value uint64, ok bool) {
	x = (x ^ '0'*Ones) << ((64 - 8*n) & 63)
	return joinDigits(x), n <= 8 && (x+0x76*Ones|x)&Highs == 0
}

// joinDigits returns the number whose digits, 0 to 9, are the bytes of x, the most significant lowest. Each
// step joins every two neighbouring groups at once.
func joinDigits(x uint64) uint64 {
	return ((x * (10<<8 + 1) >> 8 & 0x00FF00FF00FF00FF) * (100<<16 + 1) >> 16 & 0x0000FFFF0000FFFF) * (10000<<32 + 1) >> 32
}

// WordDecimal reads a number token without a sign or an exponent.
func WordDecimal(x uint64, n int) (value float64, ok bool) {
	// With the token at the top of the word, zeros stand before it and the point is all that is no digit.
	t := (x ^ '0'*Ones) << ((64 - 8*n) & 63)
	marks := (t + 0x76*Ones | t) & Highs
	point := marks >> 7
	t ^= point * ('.' ^ '0')
	// A point needs digits on both sides, and a leading zero needs the point right after it.
	if n > 8 || marks&(marks-1|1<<63)|t&(point*0xFF) != 0 || byte(x) == '.' || uint16(x)&0xF0FF == '0'<<8|'0' {
		return 0, false
	}
	whole := t & (point - min(point, 1))
	digits := joinDigits(t + whole<<8 - whole)
	return float64(int64(digits)) / powersOfTen[bits.LeadingZeros64(marks)>>3&7], true
}

// WordBool reads a boolean token.
func WordBool(x uint64, n int) (value, ok bool) {
	const (
		trueWord  = ('t' | 'r'<<8 | 'u'<<16 | 'e'<<24) << 32
		falseWord = ('f' | 'a'<<8 | 'l'<<16 | 's'<<24 | 'e'<<32) << 24
	)
	x <<= (64 - 8*n) & 63
	return n == len(True), n <= 8 && min(x^trueWord, x^falseWord) == 0
}
