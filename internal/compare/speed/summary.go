package speed

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gcfgen/gcfgen/internal/compare/chart"
)

// A Summary collects the headline ratios of comparisons that ran on the same workloads.
// The real workloads come first, and each group opens with its geometric mean.
type Summary struct {
	labels []string
	series []chart.Series
}

// Add notes the results of c.
func (s *Summary) Add(c Comparison, results []Result) {
	series := chart.Series{Name: c.Name}
	s.labels = nil
	add := func(label string, ratio float64) {
		s.labels, series.Values = append(s.labels, label), append(series.Values, ratio)
	}
	recorded := slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return !r.recorded })
	synthetic := slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.recorded })
	for _, group := range []struct {
		name    string
		results []Result
	}{{"real", recorded}, {"synthetic", synthetic}} {
		if len(group.results) > 1 {
			add(group.name+", geometric mean", c.mean(group.results))
		}
		for _, r := range group.results {
			add(r.workload, c.ratio(r))
		}
	}
	if len(recorded) > 0 && len(synthetic) > 0 {
		add("all, geometric mean", c.mean(results))
	}
	s.series = append(s.series, series)
}

func (c Comparison) ratio(r Result) float64 {
	return median(r.figures[0].speedups(r.fastest(c.baselines)))
}

func (c Comparison) mean(results []Result) float64 {
	results = slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.variant })
	sum := 0.0
	for _, r := range results {
		sum += math.Log(c.ratio(r))
	}
	return math.Exp(sum / float64(len(results)))
}

// Markdown returns a section with a column for each comparison, or nothing if there is none.
func (s *Summary) Markdown() string {
	if len(s.series) == 0 {
		return ""
	}
	rows := [][]string{{"workload"}}
	for _, label := range s.labels {
		rows = append(rows, []string{label})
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
	_, peers := rivals()
	bars := chart.Bars{
		Title:    "Speed of the generated codecs",
		Subtitle: "Times as fast as " + peers + " on the same values; longer is better",
		Baseline: "as fast as JSON",
		Labels:   s.labels,
		Series:   slices.DeleteFunc(slices.Clone(s.series), func(c chart.Series) bool { return c.Name != "encode" && c.Name != "decode" }),
	}
	if len(bars.Series) == 0 {
		return nil, errors.New("the chart needs the results of encode or decode")
	}
	return bars.SVG()
}
