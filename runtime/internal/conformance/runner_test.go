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

// planned lists the operations that the runtime does not offer yet. Their
// fixtures are skipped; an operation in neither table fails.
var planned = []string{
	"graph-encode", "graph-decode", "graph-error", "graph-stream-encode",
	"session", "pack-root", "delta", "delta-verify",
	"generic-pack-root", "generic-delta", "generic-delta-decode", "generic-delta-verify", "generic-delta-session",
}

func TestFixtures(t *testing.T) {
	fixtures := loadFixtures(t)
	passed, failed, toCome := tally{}, tally{}, tally{}
	for _, f := range fixtures {
		t.Run(f.name, func(t *testing.T) {
			operation := f.operation()
			defer func() {
				switch {
				case t.Failed():
					failed[operation]++
				case t.Skipped():
					toCome[operation]++
				default:
					passed[operation]++
				}
			}()
			run, ok := operations[operation]
			switch {
			case ok:
				run(t, f)
			case slices.Contains(planned, operation):
				t.Skipf("operation %s is still to come", operation)
			default:
				t.Fatalf("unknown operation %q", operation)
			}
		})
	}
	t.Logf("ran %d of %d fixtures\npassed: %v\nfailed: %v\nstill to come: %v",
		passed.total()+failed.total(), len(fixtures), passed, failed, toCome)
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
