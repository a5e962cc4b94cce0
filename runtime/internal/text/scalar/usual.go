package scalar

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// A usual string is short and in ASCII, and has no bracket and nothing to escape. It is copied while
// it is checked, in pieces that overlap so that few branches depend on its length. Any length from
// 4 to 16 takes four pieces of four bytes: for 10 bytes they start at 0, 4, 2 and 6, and for 5 at
// 0, 0, 1 and 1.

const (
	// LongestUsual bounds the work that is wasted on a string that turns out not to be usual.
	LongestUsual = 256

	// UsualRoom is the room that a usual string needs beyond its length: quotes, a delimiter, and a store of four bytes.
	UsualRoom = 4
)

// PutUsual writes the token of s, for which the caller has made room, and returns its length. It returns 0 unless
// s is usual.
func PutUsual(to memory.Address, s string, in Context) int {
	n, grade := len(s), Plain
	switch {
	case n > LongestUsual:
		return 0
	case n > 16:
		for i := 0; i < n-16; i += 16 {
			memory.PutSixteen(to, s, i)
			grade &= gradeAt(s, i) & gradeAt(s, i+4) & gradeAt(s, i+8) & gradeAt(s, i+12)
		}
		memory.PutSixteen(to, s, n-16)
		grade &= gradeAt(s, n-16) & gradeAt(s, n-12) & gradeAt(s, n-8) & gradeAt(s, n-4)
	case n >= 4:
		second := n >> 3 << 2
		third := n - 4 - second
		grade = copyHalf(to, s, 0) & copyHalf(to, s, second) & copyHalf(to, s, third) & copyHalf(to, s, n-4)
	case n > 0:
		a, b, c := s[0], memory.ByteAt(s, n>>1), s[n-1]
		memory.PutHalf(to, 0, uint32(a)|uint32(b)<<8|uint32(c)<<16)
		grade = gradePair(a, b) & gradePair(a, c)
	default:
		memory.PutHalf(to, 0, '"'|'"'<<8)
		return len(`""`)
	}
	switch class := grade.Class() & in.Marked(); {
	case class == 0 && (safeEnds(s, in) || !Ambiguous(s, in)):
		return n
	case class&^Punctuation == 0:
		return PutInQuotes(to, s)
	}
	return 0
}

func copyHalf(to memory.Address, s string, i int) Grade {
	x := memory.HalfAt(s, i)
	memory.PutHalf(to, i, x)
	return gradeHalf(x)
}

// PutInQuotes is PutUsual for a usual string that needs quotes.
func PutInQuotes(to memory.Address, s string) int {
	token := memory.Elements(memory.As[byte](to), len(s)+len(`""`))
	token[0], token[len(s)+1] = '"', '"'
	copy(token[1:], s)
	return len(token)
}
