package scalar

import "github.com/gcfgen/gcfgen/runtime/internal/memory"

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
