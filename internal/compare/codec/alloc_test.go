//go:build !race

package codec_test

import (
	"testing"

	"github.com/gcfgen/gcfgen/internal/compare/codec"
	"github.com/gcfgen/gcfgen/internal/compare/workload"
)

func TestAppendGCFAllocatesNothing(t *testing.T) {
	for _, w := range workload.All() {
		t.Run(w.Name, func(t *testing.T) {
			payloads, encode := w.Payloads(), codec.GCF.NewEncoder()
			var buf []byte
			rotate := func() {
				for _, v := range payloads {
					var err error
					buf, err = encode(buf[:0], v)
					if err != nil {
						t.Fatal(err)
					}
				}
			}
			// Pooled name lists take turns, so each needs a few rotations to meet its largest use.
			for range 4 {
				rotate()
			}
			if allocs := testing.AllocsPerRun(5, rotate); allocs != 0 {
				t.Errorf("%v allocations for %d payloads, want none", allocs, len(payloads))
			}
		})
	}
}
