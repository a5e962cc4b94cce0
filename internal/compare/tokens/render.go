package tokens

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/gcfgen/gcfgen/internal/compare/chart"
)

// A page is Markdown: tables under headings.
type page struct{ strings.Builder }

func (p *page) row(cells ...string) { fmt.Fprintf(p, "| %s |\n", strings.Join(cells, " | ")) }

func (p *page) table(title string, columns ...string) {
	fmt.Fprintf(p, "\n## %s\n\n", title)
	p.row(columns...)
	fmt.Fprintf(p, "|---|%s\n", strings.Repeat("--:|", len(columns)-1))
}

// Markdown returns the report's tables.
func (r *Report) Markdown() string {
	var b page
	row, table := b.row, b.table
	formats := []string{"JSON", "TOON", "GCF", "Saved on JSON", "On TOON", "On indented JSON"}
	compare := func(c Counts, first ...string) {
		row(append(first, figure(c.JSON), figure(c.TOON), figure(c.GCF), saved(c.GCF, c.JSON), saved(c.GCF, c.TOON), saved(c.GCF, c.Indented))...)
	}

	table("The example server's answers", append([]string{"Call", "Size"}, formats...)...)
	for _, x := range r.Server {
		compare(x.Counts, x.Name, x.Size)
	}
	table("The benchmark's workloads", append([]string{"Workload"}, formats...)...)
	for _, x := range r.Workloads {
		compare(x.Counts, x.Name)
	}

	main := r.Conversations[0]
	sum := total(main.Turns)
	table("A conversation: "+main.Name+" in each call", "Call", "Indented JSON", "JSON", "TOON", "GCF", "With a session", "With deltas too")
	turn := func(name string, t Turn, cell func(int) string) {
		row(name, cell(t.Indented), cell(t.JSON), cell(t.TOON), cell(t.GCF), cell(t.Session), cell(t.Stacked))
	}
	for i, t := range main.Turns {
		turn(strconv.Itoa(i+1), t, figure)
	}
	turn("Total", sum, figure)
	for _, base := range []struct {
		name   string
		tokens int
	}{{"Saved on JSON", sum.JSON}, {"On indented JSON", sum.Indented}} {
		turn(base.name, sum, func(n int) string {
			if n == base.tokens || n == sum.Indented {
				return ""
			}
			return saved(n, base.tokens)
		})
	}

	table("Other conversations, saved on JSON in ten calls", "In each call", "JSON", "TOON", "GCF, generic profile", "GCF", "With a session", "With deltas too")
	for _, c := range r.Conversations {
		t := total(c.Turns)
		row(c.Name, figure(t.JSON), saved(t.TOON, t.JSON), saved(t.Generic, t.JSON), saved(t.GCF, t.JSON), saved(t.Session, t.JSON), saved(t.Stacked, t.JSON))
	}
	fmt.Fprintf(&b, "\nThe primer takes %d tokens.\n", r.Primer)
	return b.String()
}

// Chart draws the running totals of the first conversation.
func (r *Report) Chart() ([]byte, error) {
	main := r.Conversations[0]
	lines := chart.Lines{
		Title:    "Tokens read so far, over ten answers of 500 symbols",
		Subtitle: "o200k_base; " + main.Name + " in each call; JSON is compact",
		Axis:     "Call",
		Series:   []chart.Series{{Name: "JSON"}, {Name: "TOON"}, {Name: "GCF"}, {Name: "+ session"}, {Name: "+ deltas"}},
	}
	var sum Turn
	for i, t := range main.Turns {
		sum = sum.plus(t)
		lines.Labels = append(lines.Labels, strconv.Itoa(i+1))
		for n, tokens := range []int{sum.JSON, sum.TOON, sum.GCF, sum.Session, sum.Stacked} {
			s := &lines.Series[n]
			s.Values = append(s.Values, float64(tokens))
			if i < len(main.Turns)-1 {
				continue
			}
			s.Name += ": " + figure(tokens)
			if n > 0 {
				s.Name += " (" + saved(tokens, sum.JSON) + " less)"
			}
		}
	}
	return lines.SVG()
}

func figure(n int) string { return message.NewPrinter(language.English).Sprint(n) }

func saved(tokens, baseline int) string {
	return fmt.Sprintf("%d%%", int(math.Round(100-100*float64(tokens)/float64(baseline))))
}
