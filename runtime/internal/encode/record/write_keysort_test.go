package record

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestKeysSortByTheirBytes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"", "\x00", "a", "b", "\xff", "é", "internal/", strings.Repeat("x", 17)}
	for round := range 2000 {
		var k keySorter
		var order []MapKey
		for i := range rng.IntN(1 + round%200) {
			name := ""
			for range rng.IntN(6) {
				name += pieces[rng.IntN(2+round%7)]
			}
			k.given, order = append(k.given, name), append(order, MapKey{headOf(name, 0), i})
		}
		k.sort(order, 0)
		var got []string
		for _, e := range order {
			got = append(got, k.given[e.Index])
		}
		if want := slices.Sorted(slices.Values(k.given)); !slices.Equal(got, want) {
			t.Fatalf("got %q\nwant %q", got, want)
		}
	}
}
