package scalar

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// Stops has one bit for each byte of a text, set where a token may end: at a control character,
// a quote, a backslash, or one other ASCII byte of the caller's choice. With it, finding the end of a
// token takes no loop. With | as that byte, "ab|c\n" has the bits 0 0 1 0 1, lowest first; Next(3)
// shifts out three of them, counts the one zero that follows, and returns 4.
type Stops []byte

// stopsSlack lets a reader load the aligned word after the one with the last stop.
const stopsSlack = 16

// Mark finds the stops of text[:end]. The text goes on for Slack bytes after that.
func Mark(reuse Stops, text string, end int, other byte) Stops {
	return Extend(reuse, text, 0, end, other)
}

// Extend is Mark for a text that has grown, where s has the stops before from.
func Extend(s Stops, text string, from, end int, other byte) Stops {
	const block = 32
	from, end = from/block*block, (end+block-1)/block*block
	s = slices.Grow(s[:from/8], (end-from)/8+stopsSlack)[:end/8+stopsSlack]
	mark(s[from/8:end/8], text[from:end], other)
	return s
}

// Next returns the first stop from i on. The caller knows that there is one.
func (s Stops) Next(i int) int {
	for {
		if x := memory.WordAt(memory.String(s), i>>3) >> (i & 7); x != 0 {
			return i + bits.TrailingZeros64(x)
		}
		i += 56
	}
}

// Count returns the number of stops before end.
func (s Stops) Count(end int) (n int) {
	for ; end >= 64; s, end = s[8:], end-64 {
		n += bits.OnesCount64(binary.LittleEndian.Uint64(s))
	}
	return n + bits.OnesCount64(binary.LittleEndian.Uint64(s)&(1<<end-1))
}

func markPortable(dst []byte, text string, other byte) {
	others := uint64(other) * Ones
	for i := 0; i+4 <= len(dst); i += 4 {
		a, b := stopsOf(memory.WordAt(text, 8*i), others), stopsOf(memory.WordAt(text, 8*i+8), others)
		c, d := stopsOf(memory.WordAt(text, 8*i+16), others), stopsOf(memory.WordAt(text, 8*i+24), others)
		memory.PutHalf(memory.Start(dst), i, ^(a | b<<8 | c<<16 | d<<24))
	}
}

// stopsOf returns a bit for each byte of x, which is 0 for a stop. Unlike bytesBelow it is exact for
// every byte: without their top bits, no sum carries into a neighbour. Adding 0x7F sets the top bit
// of all but 0, and adding 0x5F that of all from 0x21 on. The product then gathers the top bits.
func stopsOf(x, others uint64) uint32 {
	const lows = 0x7F * Ones
	low := x & lows
	passes := (low^2*Ones+0x5F*Ones)&(low^'\\'*Ones+lows)&(low^others+lows) | x
	return uint32(passes & Highs * 0x0002040810204081 >> 56)
}
