package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
)

// savings has the tally of each tool. Pages are tallied on the way in and results on the way out, at the same time.
type savings struct {
	mu    sync.Mutex
	tools map[string]tokenTally
}

type tokenTally struct{ calls, before, after int }

func (t tokenTally) plus(u tokenTally) tokenTally {
	return tokenTally{t.calls + u.calls, t.before + u.before, t.after + u.after}
}

func (t tokenTally) print(name string) {
	saved := "-"
	if t.before > 0 {
		saved = fmt.Sprintf("%.1f%%", 100*float64(t.before-t.after)/float64(t.before))
	}
	fmt.Fprintf(os.Stderr, "%7d %14d %13d %7s  %s\n", t.calls, t.before, t.after, saved, name)
}

func (s *savings) add(_ context.Context, tool string, before, after int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tools[tool] = s.tools[tool].plus(tokenTally{1, before, after})
}

func (s *savings) print() {
	s.mu.Lock()
	defer s.mu.Unlock()
	fmt.Fprintln(os.Stderr, "  calls  tokens before  tokens after   saved  tool")
	var total tokenTally
	for _, tool := range slices.Sorted(maps.Keys(s.tools)) {
		s.tools[tool].print(tool)
		total = total.plus(s.tools[tool])
	}
	total.print("total (estimated)")
}
