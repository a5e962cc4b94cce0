package speed

import (
	"errors"
	"math"
	"runtime"
	"sync"
	"time"
)

// A runner rotates a contender's goroutines through the payloads.
type runner struct {
	operations []operation // one for each goroutine
	payloads   int
	next       int
}

// run has each goroutine handle the next n payloads, and returns the elapsed
// nanoseconds for each payload handled.
func (r *runner) run(n int) (float64, error) {
	errs := make([]error, len(r.operations))
	work := func(g int) {
		// Goroutines start apart, so that one does not warm the cache for another.
		op, i := r.operations[g], (r.next+g*r.payloads/len(r.operations))%r.payloads
		for range n {
			if err := op(i); err != nil {
				errs[g] = err
				return
			}
			i++
			if i == r.payloads {
				i = 0
			}
		}
	}
	var others sync.WaitGroup
	start := time.Now()
	for g := 1; g < len(r.operations); g++ {
		others.Go(func() { work(g) })
	}
	work(0)
	others.Wait()
	elapsed := time.Since(start)
	r.next = (r.next + n) % r.payloads
	return float64(elapsed) / float64(n*len(r.operations)), errors.Join(errs...)
}

// calibrate returns the n for which run takes about d.
func (r *runner) calibrate(d time.Duration) (int, error) {
	each, err := r.run(r.payloads)
	return int(math.Ceil(float64(d) / max(each, 1) / float64(len(r.operations)))), err
}

// memory returns the allocations and bytes of an average operation. It takes
// the least of a few rotations, since a pool that a collection has emptied, or
// the runtime's own work, can only add to the count.
func (r *runner) memory() (allocs, bytes float64, err error) {
	allocs, bytes = math.Inf(1), math.Inf(1)
	var before, after runtime.MemStats
	for range 3 {
		runtime.ReadMemStats(&before)
		for i := range r.payloads {
			if err := r.operations[0](i); err != nil {
				return 0, 0, err
			}
		}
		runtime.ReadMemStats(&after)
		allocs = min(allocs, float64(after.Mallocs-before.Mallocs)/float64(r.payloads))
		bytes = min(bytes, float64(after.TotalAlloc-before.TotalAlloc)/float64(r.payloads))
	}
	return allocs, bytes, nil
}
