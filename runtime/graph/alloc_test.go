//go:build !race

// The race detector makes a sync.Pool drop items.

package graph_test

import "testing"

func TestAppendDoesNotAllocate(t *testing.T) {
	g := chain(500)
	buf, err := g.MarshalGCF()
	check(t, err)
	if n := testing.AllocsPerRun(50, func() { buf, err = g.AppendGCF(buf[:0]) }); n != 0 || err != nil {
		t.Errorf("got %v allocations and the error %v", n, err)
	}
}
