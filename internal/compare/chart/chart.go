// Package chart draws the SVG figures of the docs. Each has its own background, so it reads on any
// page, and turns dark where the reader prefers that.
package chart

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"strconv"
)

// A Series is a name and one value for each label of its chart. A NaN is left out.
type Series struct {
	Name   string
	Values []float64
}

const (
	width  = 760.0
	margin = 20.0
	// charWidth is a generous mean for the labels' font.
	charWidth = 7.4
)

// colours can be told apart with the common kinds of colour blindness, on both backgrounds.
var colours = []string{"#2f81d6", "#e08a00", "#12a17c", "#c767a6", "#8b939c", "#d9532c"}

// The attributes carry the light theme, for viewers that ignore style sheets.
const darkTheme = `<style>@media (prefers-color-scheme: dark) {` +
	` .page { fill: #0d1117; stroke: #3d444d } text { fill: #e6edf3 } .grid { stroke: #2b313a } .rule { stroke: #e6edf3 } }</style>`

type canvas struct{ bytes.Buffer }

func newCanvas(height float64, title, subtitle string) *canvas {
	c := new(canvas)
	c.add(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" role="img" `+
		`font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#1f2328">`, width, height)
	c.add(`<title>%s</title>`, html.EscapeString(title))
	c.add("%s", darkTheme)
	c.add(`<rect class="page" x="0.5" y="0.5" width="%g" height="%g" rx="6" fill="#ffffff" stroke="#d1d9e0"/>`, width-1, height-1)
	c.add(`<text x="%g" y="32" font-size="16" font-weight="bold">%s</text>`, margin, html.EscapeString(title))
	c.text(margin, 48, "start", subtitle)
	return c
}

func (c *canvas) add(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

// text centres s vertically on y.
func (c *canvas) text(x, y float64, anchor, s string) {
	c.add(`<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>`, x, y+4.5, anchor, html.EscapeString(s))
}

func (c *canvas) grid(x1, y1, x2, y2 float64) {
	c.add(`<path class="grid" d="M%.1f %.1fL%.1f %.1f" stroke="#e3e7eb"/>`, x1, y1, x2, y2)
}

func (c *canvas) rect(x, y, w, h float64, colour string) {
	c.add(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>`, x, y, w, h, colour)
}

func (c *canvas) finish() []byte {
	c.add("</svg>")
	return c.Bytes()
}

// largest checks the series against n labels, and returns their largest value.
func largest(series []Series, n int) (float64, error) {
	if n == 0 || len(series) == 0 || len(series) > len(colours) {
		return 0, fmt.Errorf("chart: %d labels and %d series; want a label and 1 to %d series", n, len(series), len(colours))
	}
	most := 0.0
	for _, s := range series {
		if len(s.Values) != n {
			return 0, fmt.Errorf("chart: %s has %d values for %d labels", s.Name, len(s.Values), n)
		}
		for _, v := range s.Values {
			if v < 0 || math.IsInf(v, 0) {
				return 0, fmt.Errorf("chart: %s has the value %v", s.Name, v)
			} else if v > most {
				most = v
			}
		}
	}
	return most, nil
}

// ticks returns round values from 0 to at least most.
func ticks(most float64) []float64 {
	if most == 0 {
		return []float64{0, 1}
	}
	unit := math.Pow(10, math.Floor(math.Log10(most/7)))
	step := unit
	for _, factor := range []float64{2, 5, 10} {
		if most/step > 7 {
			step = unit * factor
		}
	}
	values := []float64{0}
	for values[len(values)-1] < most {
		values = append(values, step*float64(len(values)))
	}
	return values
}

func number(v float64) string {
	if v >= 1000 {
		return number(v/1000) + "k"
	}
	return strconv.FormatFloat(v, 'g', 3, 64)
}
