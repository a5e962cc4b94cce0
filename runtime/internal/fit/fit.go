// Package fit makes a recorded value smaller, and has what the budgets of both profiles share.
//
//   - select.go keeps the members that paths select.
//   - budget.go fits a value into a number of tokens.
//   - estimate.go counts tokens without a tokenizer.
package fit

// Counter returns the counter of a budget, which is HighEstimate if the caller has given none.
func Counter(given func([]byte) int) func([]byte) int {
	if given == nil {
		return HighEstimate
	}
	return given
}

// Boundary searches outwards from start for an n that fits while n+1 does not or is beyond limit.
// Both have been tried, so fits need not be monotonic, and n is the last that fitted. It returns
// -1 if 0, tried last, does not fit.
func Boundary(start, limit int, fits func(n int) bool) int {
	low, high := -1, limit+1
	for n, step := min(max(start, 0), limit), 1; high-low > 1; step *= 2 {
		if fits(n) {
			low = n
		} else {
			high = n
		}
		switch {
		case high > limit:
			n = min(low+step, limit)
		case low < 0:
			n = max(high-step, 0)
		default:
			n = low + (high-low)/2
		}
	}
	return low
}
