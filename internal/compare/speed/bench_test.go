package speed

import (
	"slices"
	"testing"

	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/internal/compare/workload/recorded"
	"github.com/gcfgen/gcfgen/internal/tests/testenv"
)

func BenchmarkEncode(b *testing.B)         { benchmark(b, "encode") }
func BenchmarkDecode(b *testing.B)         { benchmark(b, "decode") }
func BenchmarkFromJSON(b *testing.B)       { benchmark(b, "fromjson") }
func BenchmarkToJSON(b *testing.B)         { benchmark(b, "tojson") }
func BenchmarkCompact(b *testing.B)        { benchmark(b, "compact") }
func BenchmarkReferences(b *testing.B)     { benchmark(b, "references") }
func BenchmarkWalkEncode(b *testing.B)     { benchmark(b, "walk-encode") }
func BenchmarkWalkDecode(b *testing.B)     { benchmark(b, "walk-decode") }
func BenchmarkMapEncode(b *testing.B)      { benchmark(b, "map-encode") }
func BenchmarkMapDecode(b *testing.B)      { benchmark(b, "map-decode") }
func BenchmarkParallelEncode(b *testing.B) { benchmark(b, "parallel-encode") }
func BenchmarkParallelDecode(b *testing.B) { benchmark(b, "parallel-decode") }

func benchmark(b *testing.B, name string) {
	all := Comparisons()
	c := all[slices.IndexFunc(all, func(c Comparison) bool { return c.Name == name })]
	b.Run("real", func(b *testing.B) {
		loads, err := recorded.Load(testenv.Shared(b, "responses"))
		if err != nil {
			b.Fatal(err)
		}
		c.benchmark(b, loads)
	})
	c.benchmark(b, append(workload.All(), workload.Graphs(50_000)))
}

func (c Comparison) benchmark(b *testing.B, loads []workload.Workload) {
	for _, w := range loads {
		b.Run(w.Name, func(b *testing.B) {
			for _, entrant := range c.contenders {
				if !entrant.input.Covers(w) {
					continue
				}
				b.Run(entrant.name, func(b *testing.B) {
					r, err := entrant.prepare(w, w.Payloads())
					if err != nil {
						b.Fatal(err)
					}
					b.ReportAllocs()
					b.ResetTimer()
					if _, err := r.run(max(b.N/entrant.goroutines, 1)); err != nil {
						b.Fatal(err)
					}
				})
			}
		})
	}
}
