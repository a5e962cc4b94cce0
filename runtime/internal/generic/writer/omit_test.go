package writer

import (
	"bytes"
	"slices"
	"testing"
)

func TestSkipIsOmitManyTimes(t *testing.T) {
	for n := range 40 {
		var one, many Writer
		for _, w := range []*Writer{&one, &many} {
			w.cur = &w.root
			w.root.reset()
			w.Int(7)
		}
		for range n {
			one.Omit()
		}
		many.Skip(n)
		if a, b := one.cur, many.cur; !bytes.Equal(a.Buf, b.Buf) || !slices.Equal(a.Cells, b.Cells) || a.omitted != b.omitted {
			t.Errorf("Skip(%d) records %q, %v", n, b.Buf, b.Cells)
		}
	}
}
