package names

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"

	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scan"
)

// The hash has random keys, so that input cannot be made to collide.
var (
	seed    = maphash.MakeSeed()
	secrets = func() (s [8]uint64) {
		for i := range s {
			s[i] = rand.Uint64()
		}
		return s
	}()
)

// hash takes names of the usual lengths without a branch on the length, which maphash would
// mispredict for every other name. It reads eight words, the later of which may overlap.
func hash(name string) uint64 {
	last := len(name) - 8
	if uint(last) > 56 {
		return maphash.String(seed, name)
	}
	// This is the word at min(at, last), which the compiler would compute with a branch.
	word := func(at int) uint64 { return rawmem.WordAt(name, at+(last-at)&((last-at)>>(bits.UintSize-1))) }
	h := fold(scan.Word(name)^secrets[0], word(8)^secrets[1]) +
		fold(word(16)^secrets[2], word(24)^secrets[3]) +
		fold(word(32)^secrets[4], word(40)^secrets[5]) +
		fold(word(48)^secrets[6], rawmem.WordAt(name, last)^secrets[7])
	const golden = 0x9E3779B97F4A7C15
	return fold(h+uint64(last), golden)
}

func fold(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}
