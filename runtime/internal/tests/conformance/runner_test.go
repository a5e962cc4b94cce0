package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// operations holds the runner of each kind of fixture. Each file adds its own.
var operations = map[string]func(*testing.T, *fixture){}

func TestFixtures(t *testing.T) {
	fixtures := loadFixtures(t)
	passed, failed := tally{}, tally{}
	for _, f := range fixtures {
		operation := f.operation()
		ok := t.Run(f.name, func(t *testing.T) {
			run, known := operations[operation]
			if !known {
				t.Fatalf("unknown operation %q", operation)
			}
			t.Cleanup(func() {
				if !t.Failed() && !t.Skipped() {
					passed[operation]++
				}
			})
			run(t, f)
		})
		if !ok {
			failed[operation]++
		}
	}
	t.Logf("of %d fixtures\npassed: %v\nfailed: %v", len(fixtures), passed, failed)
}

// A tally counts fixtures by operation.
type tally map[string]int

func (c tally) total() int {
	total := 0
	for _, n := range c {
		total += n
	}
	return total
}

func (c tally) String() string {
	if len(c) == 0 {
		return "0"
	}
	parts := make([]string, 0, len(c))
	for _, operation := range slices.Sorted(maps.Keys(c)) {
		parts = append(parts, fmt.Sprintf("%s %d", operation, c[operation]))
	}
	return fmt.Sprintf("%d (%s)", c.total(), strings.Join(parts, ", "))
}
