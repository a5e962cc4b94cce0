package speed

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/gcfgen/gcfgen/internal/compare/workload"
)

// turn is how long a contender runs in one round: short enough that a round's
// turns meet the same machine, long enough to include the collections they cause.
const turn = 20 * time.Millisecond

// A Result is one comparison on one workload.
type Result struct {
	workload string
	recorded bool
	variant  bool
	figures  []figure // of the contenders that cover the workload, in their order
}

// A figure is what one contender costs for each operation.
type figure struct {
	name          string
	nanos         []float64 // one for each round
	allocs, bytes float64
}

// Run times each contender on w for about d.
func (c Comparison) Run(w workload.Workload, d time.Duration) (Result, error) {
	var entries []entry
	for _, entrant := range c.contenders {
		if entrant.input.Covers(w) {
			entries = append(entries, entry{entrant, w})
		}
	}
	figures, err := race(entries, d)
	if err != nil {
		return Result{}, fmt.Errorf("%s/%w", c.Name, err)
	}
	return Result{w.Name, w.Real, w.Variant, figures}, nil
}

// An entry is a contender and what it works on.
type entry struct {
	contender
	workload workload.Workload
}

// race times each entry for about d, in rounds that give every entry one turn, in random order.
func race(entries []entry, d time.Duration) ([]figure, error) {
	figures := make([]figure, len(entries))
	runners := make([]*runner, len(entries))
	counts := make([]int, len(entries))
	fail := func(i int, err error) ([]figure, error) {
		return nil, fmt.Errorf("%s/%s: %w", entries[i].workload.Name, entries[i].name, err)
	}
	var payloads []any
	for i, e := range entries {
		if i == 0 || e.workload.Name != entries[i-1].workload.Name {
			payloads = e.workload.Payloads()
		}
		var err error
		figures[i].name = e.name
		runners[i], err = e.prepare(e.workload, payloads)
		if err != nil {
			return fail(i, err)
		}
		figures[i].allocs, figures[i].bytes, err = runners[i].memory()
		if err != nil {
			return fail(i, err)
		}
		counts[i], err = runners[i].calibrate(min(turn, d))
		if err != nil {
			return fail(i, err)
		}
	}
	runtime.GC()
	for range max(d/turn, 1) {
		for _, i := range rand.Perm(len(runners)) {
			// The other turns have cooled this one's pools and caches.
			if _, err := runners[i].run(1); err != nil {
				return fail(i, err)
			}
			nanos, err := runners[i].run(counts[i])
			if err != nil {
				return fail(i, err)
			}
			figures[i].nanos = append(figures[i].nanos, nanos)
		}
	}
	return figures, nil
}

// fastest returns the named figure with the lowest median time.
func (r Result) fastest(names []string) figure {
	var best figure
	for _, f := range r.figures {
		if slices.Contains(names, f.name) && (best.nanos == nil || median(f.nanos) < median(best.nanos)) {
			best = f
		}
	}
	return best
}

// speedups returns, for each round, how many times as fast as other f was.
func (f figure) speedups(other figure) []float64 {
	ratios := make([]float64, len(f.nanos))
	for i := range ratios {
		ratios[i] = other.nanos[i] / f.nanos[i]
	}
	return ratios
}

func median(values []float64) float64 { return quantile(values, 0.5) }

func quantile(values []float64, q float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	at := q * float64(len(sorted)-1)
	below := int(at)
	above := min(below+1, len(sorted)-1)
	return sorted[below] + (sorted[above]-sorted[below])*(at-float64(below))
}
