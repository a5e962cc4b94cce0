package speed

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gcfgen/gcfgen/internal/compare/chart"
)

// A Summary collects the headline ratios of comparisons that ran on the same workloads.
type Summary struct {
	workloads []string
	series    []chart.Series
}

// Add notes the results of c.
func (s *Summary) Add(c Comparison, results []Result) {
	series := chart.Series{Name: c.Name}
	s.workloads = nil
	for _, r := range results {
		s.workloads = append(s.workloads, r.workload)
		series.Values = append(series.Values, median(r.figures[0].speedups(r.fastest(c.baselines))))
	}
	s.series = append(s.series, series)
}

// Markdown returns a section with a column for each comparison, or nothing if there are fewer than two.
func (s *Summary) Markdown() string {
	if len(s.series) < 2 {
		return ""
	}
	rows := [][]string{{"workload"}}
	for _, w := range s.workloads {
		rows = append(rows, []string{w})
	}
	for _, series := range s.series {
		rows[0] = append(rows[0], series.Name)
		for i, ratio := range series.Values {
			rows[i+1] = append(rows[i+1], fmt.Sprintf("%.2f", ratio))
		}
	}
	return "\n## Summary\n\n" + table(rows)
}

// SVG draws the ratios of encoding and decoding.
func (s *Summary) SVG() ([]byte, error) {
	bars := chart.Bars{
		Title:    "Speed of the generated codecs",
		Subtitle: "Times as fast as the faster of sonic and goccy/go-json on the same values; longer is better",
		Baseline: "fastest JSON",
		Labels:   s.workloads,
		Series:   slices.DeleteFunc(slices.Clone(s.series), func(c chart.Series) bool { return c.Name != "encode" && c.Name != "decode" }),
	}
	if len(bars.Series) == 0 {
		return nil, errors.New("the chart needs the results of encode or decode")
	}
	return bars.SVG()
}
