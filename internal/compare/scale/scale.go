// Package scale measures how the cost of decoding and converting grows with the size of a payload.
package scale

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"time"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

var (
	factors    = []int{1, 10, 100}
	operations = []string{"decode", "lenient", "salvage", "ToJSON", "FromJSON"}
)

// cost is what one call takes for each byte of its payload and of the same value as JSON. Both
// count, since either may grow with the square of the other.
type cost struct{ nanoseconds, bytes float64 }

// Markdown measures each figure for d of CPU time, and returns a table with a row for each shape.
func Markdown(shapes []Shape, d time.Duration) (string, error) {
	var times, memory strings.Builder
	for _, s := range shapes {
		costs, err := s.measure(d)
		if err != nil {
			return "", fmt.Errorf("%s: %w", s.Name, err)
		}
		times.WriteString(s.row(costs, func(c cost) float64 { return c.nanoseconds }))
		memory.WriteString(s.row(costs, func(c cost) float64 { return c.bytes }))
	}
	head := "| Shape | Usual size | " + strings.Join(operations, " | ") + " |\n|---|---|" + strings.Repeat("---|", len(operations)) + "\n"
	return "CPU time:\n\n" + head + times.String() + "\nMemory:\n\n" + head + memory.String(), nil
}

func (s Shape) row(costs [][]cost, figure func(cost) float64) string {
	row := fmt.Sprintf("| %s | %d %s |", s.Name, s.Usual, s.Unit)
	for _, c := range costs {
		row += fmt.Sprintf(" %.1f, %.1f |", figure(c[1])/figure(c[0]), figure(c[2])/figure(c[0]))
	}
	return row + "\n"
}

// measure returns the costs by operation, then by factor.
func (s Shape) measure(d time.Duration) ([][]cost, error) {
	costs := make([][]cost, len(operations))
	for _, factor := range factors {
		payload := []byte(s.payload(s.Usual * factor))
		text, err := gcf.ToJSON(payload)
		if err != nil {
			return nil, err
		}
		for i, call := range s.calls(payload, text) {
			c, err := costOf(call, float64(len(payload)+len(text)), d)
			if err != nil {
				return nil, fmt.Errorf("%s at %d times: %w", operations[i], factor, err)
			}
			costs[i] = append(costs[i], c)
		}
	}
	return costs, nil
}

// calls returns the operations, in order.
func (s Shape) calls(payload, text []byte) []func() error {
	decode := func(data []byte, opts ...gcf.Option) error {
		if s.target != nil {
			return gcf.Unmarshal(data, s.target(), opts...)
		}
		return gcf.Unmarshal(data, new(any), opts...)
	}
	reply := fmt.Appendf(nil, "Here it is:\n\n```\n %s```\n", bytes.ReplaceAll(payload, []byte("\n"), []byte("\n ")))
	return []func() error{
		func() error { return decode(payload) },
		func() error { return decode(reply, gcf.Lenient(), gcf.ListRepairs(new([]gcf.Repair))) },
		func() error {
			if err := decode(payload[:len(payload)-2], gcf.Salvage()); !errors.Is(err, gcf.ErrTruncated) {
				return errors.Join(errors.New("the cut is not reported"), err)
			}
			return nil
		},
		func() error { _, err := gcf.ToJSON(payload); return err },
		func() error { _, err := gcf.FromJSON(text); return err },
	}
}

func costOf(call func() error, size float64, d time.Duration) (cost, error) {
	// Two collections empty the pools, so the first call allocates all that it needs.
	runtime.GC()
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := call()
	runtime.ReadMemStats(&after)

	const rounds = 5
	best := math.Inf(1)
	for range rounds {
		start, calls, spent := cpuTime(), 0, time.Duration(0)
		for ; err == nil && spent <= d/rounds; spent = cpuTime() - start {
			// Reading the clock is a system call, so it is done ever more rarely.
			for range 1 + calls/4 {
				err = call()
				calls++
			}
		}
		best = min(best, float64(spent)/float64(calls))
	}
	return cost{best / size, float64(after.TotalAlloc-before.TotalAlloc) / size}, err
}
