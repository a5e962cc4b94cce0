package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Lines is a line chart whose lines are named at their ends.
type Lines struct {
	Title, Subtitle string
	// Axis says what the Labels along the bottom are.
	Axis   string
	Labels []string
	Series []Series
}

// SVG draws the chart.
func (l Lines) SVG() ([]byte, error) {
	most, err := largest(l.Series, len(l.Labels))
	if err != nil {
		return nil, err
	}
	const left, top, bottom = 64.0, 80.0, 370.0
	longest := slices.MaxFunc(l.Series, func(a, b Series) int { return cmp.Compare(len(a.Name), len(b.Name)) })
	right := width - margin - 26 - charWidth*float64(len(longest.Name))
	marks := ticks(most)
	x := func(i int) float64 { return left + (right-left)*float64(i)/float64(max(len(l.Labels)-1, 1)) }
	y := func(v float64) float64 { return bottom - (bottom-top)*v/marks[len(marks)-1] }

	c := newCanvas(bottom+56, l.Title, l.Subtitle)
	for _, mark := range marks {
		c.grid(left, y(mark), right, y(mark))
		c.text(left-10, y(mark), "end", number(mark))
	}
	for i, label := range l.Labels {
		c.text(x(i), bottom+16, "middle", label)
	}
	c.text((left+right)/2, bottom+36, "middle", l.Axis)

	type end struct {
		y      float64
		series int
	}
	var ends []end
	for n, s := range l.Series {
		var points []string
		last := bottom
		for i, v := range s.Values {
			if !math.IsNaN(v) {
				last, points = y(v), append(points, fmt.Sprintf("%.1f,%.1f", x(i), y(v)))
				c.add(`<circle cx="%.1f" cy="%.1f" r="3" fill="%s"/>`, x(i), last, colours[n])
			}
		}
		c.add(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2.5"/>`, strings.Join(points, " "), colours[n])
		ends = append(ends, end{last, n})
	}
	// From the bottom up, each name is pushed clear of the one below.
	slices.SortStableFunc(ends, func(a, b end) int { return cmp.Compare(b.y, a.y) })
	free := bottom
	for _, e := range ends {
		at := min(e.y, free)
		c.rect(right+11, at-5, 10, 10, colours[e.series])
		c.text(right+26, at, "start", l.Series[e.series].Name)
		free = at - 17
	}
	return c.finish(), nil
}
