package speed

import (
	"fmt"
	"time"

	"github.com/gcfgen/gcfgen/internal/compare/codec"
	"github.com/gcfgen/gcfgen/internal/compare/workload"
)

const usualSymbols = 500

const graphLegend = `## The cost of a symbol in a large graph

Nanoseconds for each symbol, with two edges for every five symbols. The ratio is the cost in the large graph
over that in the small one. sonic shows what the caches and the collector do to a codec that needs no index.

`

// LargeGraphs times graphs of that many symbols beside usual ones, and returns a Markdown section.
func LargeGraphs(symbols int, d time.Duration) (string, error) {
	lines := [][]string{{"operation", "ratio", fmt.Sprint(usualSymbols, " symbols"), fmt.Sprint(symbols, " symbols")}}
	for _, c := range []codec.Codec{codec.GCF, codec.Sonic} {
		for _, op := range []struct {
			name string
			role contender
		}{{"encode", encoding(c)}, {"decode", decoding(c)}} {
			figures, err := race([]entry{{op.role, workload.Graphs(usualSymbols)}, {op.role, workload.Graphs(symbols)}}, d)
			if err != nil {
				return "", err
			}
			small, large := figures[0], figures[1]
			lines = append(lines, []string{
				c.Name + " " + op.name,
				fmt.Sprintf("**%.2f**", median(small.speedups(large))*usualSymbols/float64(symbols)),
				fmt.Sprintf("%.0f", median(small.nanos)/usualSymbols),
				fmt.Sprintf("%.0f", median(large.nanos)/float64(symbols)),
			})
		}
	}
	return graphLegend + table(lines), nil
}
