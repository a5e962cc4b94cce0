package fit

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestHalvesAddUpToOneReading(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	// Digits count in threes, so a long run of them keeps two readings apart to its end.
	parts := []string{"a", "Word", " ", "\n  ", "7", strings.Repeat("1", 40), `":"`, "é", "語", "\xff"}
	for round := range 3000 {
		text := ""
		for range rng.IntN(12) {
			text += parts[rng.IntN(len(parts))]
		}
		table, cautious := &likely, round%2 == 0
		if cautious {
			table = &high
		}
		got, want := table.price(text, cautious), int64(0)
		at, last := uint32(0), byte(0)
		for _, c := range []byte(text) {
			next, price := table.step(at, pairOf(last, c))
			at, last, want = next, c, want+price
		}
		if got != want {
			t.Fatalf("%q costs %d, want %d", text, got, want)
		}
	}
}
