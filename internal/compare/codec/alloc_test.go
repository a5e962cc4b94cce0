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
			// A run is a whole rotation, so the warm-up run grows buf for the largest payload.
			allocs := testing.AllocsPerRun(5, func() {
				for _, v := range payloads {
					var err error
					buf, err = encode(buf[:0], v)
					if err != nil {
						t.Fatal(err)
					}
				}
			})
			if allocs != 0 {
				t.Errorf("%v allocations for %d payloads, want none", allocs, len(payloads))
			}
		})
	}
}
