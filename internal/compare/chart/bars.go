package chart

import (
	"fmt"
	"math"
)

// Bars is a chart of ratios: a group of horizontal bars for each label, with one bar for each
// series, and a line at 1.
type Bars struct {
	Title, Subtitle string
	// Baseline says what the line at 1 stands for.
	Baseline string
	Labels   []string
	Series   []Series
}

// SVG draws the chart.
func (b Bars) SVG() ([]byte, error) {
	most, err := largest(b.Series, len(b.Labels))
	if err != nil {
		return nil, err
	}
	const top, bar, gap, right = 114.0, 15.0, 12.0, width - margin - 40
	left := margin
	for _, label := range b.Labels {
		left = max(left, margin+10+charWidth*float64(len(label)))
	}
	group := bar*float64(len(b.Series)) + gap
	bottom := top + group*float64(len(b.Labels))
	marks := ticks(max(most, 1))
	x := func(v float64) float64 { return left + (right-left)*v/marks[len(marks)-1] }

	c := newCanvas(bottom+36, b.Title, b.Subtitle)
	at := margin
	for n, s := range b.Series {
		c.rect(at, 71, 10, 10, colours[n])
		c.text(at+15, 76, "start", s.Name)
		at += 32 + charWidth*float64(len(s.Name))
	}
	for _, mark := range marks {
		c.grid(x(mark), top, x(mark), bottom)
		c.text(x(mark), bottom+14, "middle", number(mark))
	}
	for i, label := range b.Labels {
		start := top + group*float64(i)
		c.text(left-10, start+group/2, "end", label)
		for n, s := range b.Series {
			v, y := s.Values[i], start+gap/2+bar*float64(n)
			if math.IsNaN(v) {
				continue
			}
			c.rect(left, y+1, x(v)-left, bar-2, colours[n])
			figure := x(v) + 5
			if v <= 1 && figure+4*charWidth > x(1) {
				figure = x(1) + 5 // clear of the line
			}
			c.text(figure, y+bar/2, "start", fmt.Sprintf("%.2f", v))
		}
	}
	c.add(`<path class="rule" d="M%.1f %.1fV%.1f" stroke="#1f2328" stroke-width="1.5" stroke-dasharray="5 3"/>`, x(1), top-4, bottom)
	half := charWidth * float64(len(b.Baseline)) / 2
	c.text(min(max(x(1), margin+half), width-margin-half), top-14, "middle", b.Baseline)
	return c.finish(), nil
}
