package names

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// nameOf returns a different name for each number. They differ in length, and at any offset.
func nameOf(n int) string {
	if n == 0 {
		return ""
	}
	return strings.Repeat("a", n%41) + fmt.Sprint(n) + strings.Repeat("z", n%31)
}

// model is an Index made of a map.
type model map[string]int

func (m model) find(name string) int {
	if n, ok := m[name]; ok {
		return n
	}
	return -1
}

func (m model) add(name string) (int, bool) {
	if n, ok := m[name]; ok {
		return n, false
	}
	n := len(m)
	m[name] = n
	return n, true
}

// step does one random thing to both x and m.
func step(t *testing.T, r *rand.Rand, x *Index, m model, universe int) {
	switch name := nameOf(r.IntN(universe)); r.IntN(8) {
	case 0:
		x.Reserve(r.IntN(2*len(m) + 2*scanLimit))
	case 1, 2, 3:
		if got := x.Find(name); got != m.find(name) {
			t.Fatalf("Find(%q) = %d, want %d", name, got, m.find(name))
		}
	default:
		got, added := x.Add(name)
		if want, isNew := m.add(name); got != want || added != isNew {
			t.Fatalf("Add(%q) = %d, %v; want %d, %v", name, got, added, want, isNew)
		}
	}
}

func TestIndexAgreesWithAMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var x Index
	for _, c := range []struct{ rounds, steps, universe, atLeast int }{
		{200, 20, 2 * scanLimit, 0}, {1, 12000, 8 * cachedSlots, cachedSlots}, {20, 100, 300, scanLimit},
	} {
		for range c.rounds {
			x.Reset()
			m := model{}
			for range c.steps {
				step(t, r, &x, m, c.universe)
			}
			if len(x.Names()) != len(m) || len(m) < c.atLeast {
				t.Fatalf("the index has %d names and the map %d; want at least %d", len(x.Names()), len(m), c.atLeast)
			}
			for n, name := range x.Names() {
				if m.find(name) != n || x.Find(name) != n {
					t.Fatalf("%q is name %d, is found as %d, and should be %d", name, n, x.Find(name), m.find(name))
				}
			}
		}
	}
}

// Chance would take billions of names to make two tags equal, so this plants one.
func TestEqualTagsAreToldApart(t *testing.T) {
	var x Index
	x.Reserve(scanLimit + 1)
	x.Add("decoy")
	clear(x.slots)
	h := hash("name")
	*x.slot("name", h) = slot{tagOf(h), 1}
	for _, want := range []int{-1, 1} {
		if got := x.Find("name"); got != want {
			t.Errorf("Find gives %d, want %d", got, want)
		}
		x.Add("name")
	}
}

func TestRepeat(t *testing.T) {
	var x Index
	for _, n := range []int{0, 1, 2, scanLimit, scanLimit + 1, 100, cachedSlots} {
		distinct := make([]string, n)
		for i := range distinct {
			distinct[i] = nameOf(i)
		}
		lists := [][]string{distinct}
		for _, at := range []int{1, scanLimit, 64, n - 1} {
			for _, earlier := range []int{0, at - 1} {
				if 0 < at && at < n {
					names := slices.Clone(distinct)
					names[n-1], names[at] = names[0], names[earlier]
					lists = append(lists, names)
				}
			}
		}
		for _, names := range lists {
			m := model{}
			want := slices.IndexFunc(names, func(name string) bool {
				_, added := m.add(name)
				return !added
			})
			if got := x.Repeat(names); got != want || len(x.Names()) > 0 {
				t.Errorf("of %d names, got %d and %d left behind; want %d", n, got, len(x.Names()), want)
			}
		}
	}
}
