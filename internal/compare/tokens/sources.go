package tokens

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"

	"github.com/gcfgen/gcfgen/internal/compare/chart"
)

// bySource returns the total, and then the sum of each source, from the one that References suits best.
func (r Responses) bySource() []Costs {
	files := map[string][]Costs{}
	for _, f := range r {
		source := path.Dir(f.Name)
		files[source] = append(files[source], f)
	}
	var sources []Costs
	for name, its := range files {
		sources = append(sources, sum(name, its))
	}
	slices.SortFunc(sources, byReferences)
	return slices.Insert(sources, 0, sum("All", r))
}

func byReferences(a, b Costs) int {
	return cmp.Or(cmp.Compare(ratio(a.References, a.JSON), ratio(b.References, b.JSON)), cmp.Compare(a.Name, b.Name))
}

func ratio(tokens, baseline int) float64 { return float64(tokens) / float64(baseline) }

func change(ratio float64) string { return fmt.Sprintf("%+.1f%%", 100*ratio-100) }

// Markdown returns tables of the sources, of the spread among the files, and of the files that lose.
func (r Responses) Markdown() string {
	var p page
	compare := func(c Costs, cells ...string) {
		cells = append(cells, figure(c.JSON))
		for _, tokens := range c.others() {
			cells = append(cells, change(ratio(tokens, c.JSON)))
		}
		p.row(cells...)
	}
	p.table("Public responses, against compact JSON", append([]string{"Source", "Files", "JSON"}, encodings...)...)
	for _, s := range r.bySource() {
		compare(s, s.Name, strconv.Itoa(s.Files))
	}

	median, worst, larger := []string{"The median"}, []string{"The worst"}, []string{"Larger than JSON"}
	for i := range encodings {
		var ratios []float64
		over := 0
		for _, f := range r {
			tokens := f.others()[i]
			ratios = append(ratios, ratio(tokens, f.JSON))
			if tokens > f.JSON {
				over++
			}
		}
		slices.Sort(ratios)
		median = append(median, change((ratios[len(r)/2]+ratios[(len(r)-1)/2])/2))
		worst = append(worst, change(slices.Max(ratios)))
		larger = append(larger, strconv.Itoa(over))
	}
	p.table("File by file", append([]string{"Files"}, encodings...)...)
	p.row(median...)
	p.row(worst...)
	p.row(larger...)

	for _, f := range r {
		if max(f.Dense, f.References) > f.JSON {
			p.table("A dense layout costs more than JSON", append([]string{"File", "JSON"}, encodings...)...)
			compare(f, f.Name)
		}
	}
	return p.String()
}

// Chart draws each source's tokens as a share of JSON's.
func (r Responses) Chart() ([]byte, error) {
	bars := chart.Bars{
		Title:    fmt.Sprintf("Tokens of %d public responses, relative to compact JSON", len(r)),
		Subtitle: "o200k_base; shorter is better",
		Baseline: "JSON",
		Series:   []chart.Series{{Name: "References"}, {Name: "Dense"}, {Name: "Compact"}},
	}
	for _, s := range r.bySource() {
		bars.Labels = append(bars.Labels, fmt.Sprintf("%s (%d)", s.Name, s.Files))
		for i, tokens := range []int{s.References, s.Dense, s.Compact} {
			bars.Series[i].Values = append(bars.Series[i].Values, ratio(tokens, s.JSON))
		}
	}
	return bars.SVG()
}
