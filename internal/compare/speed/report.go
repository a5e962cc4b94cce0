package speed

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Legend explains the tables of Markdown.
const Legend = `Ratios are speeds: above 1, the first contender is faster. Each is the median of the ratios
within a round, and "middle half" is their interquartile range. A contender's column has its median
time per operation and the first contender's ratio against it, and is empty where it cannot handle the type.`

// Markdown returns a section with the speed and the memory use of results.
func (c Comparison) Markdown(results []Result) string {
	times := [][]string{{"workload", "ratio", "middle half", "against"}}
	memory := [][]string{{"allocations / bytes"}}
	for _, entrant := range c.contenders {
		times[0] = append(times[0], entrant.name)
		memory[0] = append(memory[0], entrant.name)
	}
	for _, r := range results {
		subject, baseline := r.figures[0], r.fastest(c.baselines)
		ratios := subject.speedups(baseline)
		timeRow := []string{
			r.workload,
			fmt.Sprintf("**%.2f**", median(ratios)),
			fmt.Sprintf("%.2f-%.2f", quantile(ratios, 0.25), quantile(ratios, 0.75)),
			baseline.name,
		}
		memoryRow := []string{r.workload}
		for i, entrant := range c.contenders {
			at := slices.IndexFunc(r.figures, func(f figure) bool { return f.name == entrant.name })
			if at < 0 {
				timeRow, memoryRow = append(timeRow, ""), append(memoryRow, "")
				continue
			}
			f := r.figures[at]
			cell := microseconds(median(f.nanos))
			if i > 0 {
				cell += fmt.Sprintf(" (%.2f)", median(subject.speedups(f)))
			}
			timeRow = append(timeRow, cell)
			memoryRow = append(memoryRow, fmt.Sprintf("%.0f / %.0f", f.allocs, f.bytes))
		}
		times, memory = append(times, timeRow), append(memory, memoryRow)
	}
	return "## " + c.Title + "\n\n" + table(times) + "\n" + table(memory)
}

func microseconds(nanos float64) string {
	if nanos < 100_000 {
		return fmt.Sprintf("%.2f µs", nanos/1000)
	}
	return fmt.Sprintf("%.0f µs", nanos/1000)
}

// table pads its cells, so that it also reads well in a terminal.
func table(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var out strings.Builder
	for n, row := range rows {
		fmt.Fprintf(&out, "| %-*s |", widths[0], row[0])
		for i := 1; i < len(row); i++ {
			fmt.Fprintf(&out, " %*s |", widths[i], row[i])
		}
		if n == 0 {
			out.WriteString("\n|" + strings.Repeat("-", widths[0]+2) + "|")
			for _, width := range widths[1:] {
				out.WriteString(strings.Repeat("-", width+1) + ":|")
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}
