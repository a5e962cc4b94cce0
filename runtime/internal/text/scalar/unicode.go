package scalar

import "github.com/gcfgen/gcfgen/runtime/internal/memory"

// UTF-8 is checked by a state machine whose step is one shift, with no branch. A state is a multiple
// of 6, and steps[b] holds, at the bits from that number on, the state that follows it after b.
// For "é", C3 A9, steps[0xC3]>>whole has needs1 in its low six bits, and steps[0xA9]>>needs1 has whole.
const (
	broken = 6 * iota // is 0, so it follows wherever no other state does
	whole
	needs1
	needs2
	needs3
	afterE0
	afterED
	afterF0
	afterF4
)

// steps is table 3-7 of the Unicode standard.
var steps = func() (t [256]uint64) {
	for _, step := range []struct{ from, low, high, to uint64 }{
		{whole, 0x00, 0x7F, whole},
		{whole, 0xC2, 0xDF, needs1},
		{whole, 0xE0, 0xE0, afterE0},
		{whole, 0xE1, 0xEC, needs2},
		{whole, 0xED, 0xED, afterED},
		{whole, 0xEE, 0xEF, needs2},
		{whole, 0xF0, 0xF0, afterF0},
		{whole, 0xF1, 0xF3, needs3},
		{whole, 0xF4, 0xF4, afterF4},
		{needs1, 0x80, 0xBF, whole},
		{needs2, 0x80, 0xBF, needs1},
		{needs3, 0x80, 0xBF, needs2},
		{afterE0, 0xA0, 0xBF, needs1},
		{afterED, 0x80, 0x9F, needs1},
		{afterF0, 0x90, 0xBF, needs2},
		{afterF4, 0x80, 0x8F, needs2},
	} {
		for b := step.low; b <= step.high; b++ {
			t[b] |= step.to << step.from
		}
	}
	return t
}()

func step(state uint64, b byte) uint64 { return steps[b] >> (state & 63) }

// IsASCII reports whether s is. It is for short strings, most of which are.
func IsASCII(s string) bool {
	var all uint64
	if len(s) < 8 {
		for i := range len(s) {
			all |= uint64(s[i])
		}
		return all&Highs == 0
	}
	for i := len(s) - 8; i > 0; i -= 8 {
		all |= memory.WordAt(s, i)
	}
	return (all|memory.WordAt(s, 0))&Highs == 0
}

func validPortable(s string) bool {
	const block = 32
	state := uint64(whole)
	for ; len(s) >= block; s = s[block:] {
		if (Word(s)|Word(s[8:])|Word(s[16:])|Word(s[24:]))&Highs == 0 {
			// One byte of ASCII does to the state what any number do.
			state = step(state, 0)
			continue
		}
		for b := s[:block]; len(b) >= 8; b = b[8:] {
			state = step(step(step(step(state, b[0]), b[1]), b[2]), b[3])
			state = step(step(step(step(state, b[4]), b[5]), b[6]), b[7])
		}
	}
	for i := range len(s) {
		state = step(state, s[i])
	}
	return state&63 == whole
}

// Wide spaces are found by their last three bytes, as eight patterns with one bit each. The three
// bytes of misses[b] say for which patterns b is wrong as the first, the second and the third byte.
// Shifting by a byte before each OR brings the verdicts on three neighbours together in the third
// byte, where a bit that is still 0 is a match: for E3 80 80, U+3000, that of the sixth pattern.
var misses = func() (t [256]uint32) {
	for bit, pattern := range [][3][2]int{
		{{0x00, 0xFF}, {0xC2, 0xC2}, {0x80, 0xA0}}, // the C1 controls and U+00A0
		{{0xE1, 0xE1}, {0x9A, 0x9A}, {0x80, 0x80}}, // U+1680
		{{0xE2, 0xE2}, {0x80, 0x80}, {0x80, 0x8A}}, // U+2000 to U+200A
		{{0xE2, 0xE2}, {0x80, 0x80}, {0xA8, 0xA9}}, // U+2028 and U+2029
		{{0xE2, 0xE2}, {0x80, 0x80}, {0xAF, 0xAF}}, // U+202F
		{{0xE3, 0xE3}, {0x80, 0x80}, {0x80, 0x80}}, // U+3000
		{{0xE2, 0xE2}, {0x81, 0x81}, {0x9F, 0x9F}}, // U+205F
		{{0xEF, 0xEF}, {0xBB, 0xBB}, {0xBF, 0xBF}}, // U+FEFF
	} {
		for place, bounds := range pattern {
			for b := range t {
				if b < bounds[0] || b > bounds[1] {
					t[b] |= 1 << (8*place + bit)
				}
			}
		}
	}
	return t
}()

// HasWideSpace reports whether s, which is valid UTF-8, holds a C1 control or whitespace outside ASCII.
func HasWideSpace(s string) bool {
	const third = 0xFF << 16
	afterASCII := misses[0]<<8 | misses[0]
	state, missed := afterASCII, uint32(third)
	i := 0
	for ; i+8 <= len(s); i += 8 {
		if memory.WordAt(s, i)&Highs == 0 {
			state = afterASCII
			for i+40 <= len(s) && (memory.WordAt(s, i+8)|memory.WordAt(s, i+16)|memory.WordAt(s, i+24)|memory.WordAt(s, i+32))&Highs == 0 {
				i += 32
			}
			continue
		}
		for b := s[i : i+8]; len(b) >= 4; b = b[4:] {
			one := state<<8 | misses[b[0]]
			two := one<<8 | misses[b[1]]
			three := two<<8 | misses[b[2]]
			state = three<<8 | misses[b[3]]
			missed &= one & two & three & state
		}
	}
	for ; i < len(s); i++ {
		state = state<<8 | misses[s[i]]
		missed &= state
	}
	return missed != third
}
