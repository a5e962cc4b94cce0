package chart

import (
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

type drawing struct {
	Texts []string `xml:"text"`
	Rects []struct {
		X     float64 `xml:"x,attr"`
		Width float64 `xml:"width,attr"`
	} `xml:"rect"`
	Paths []struct {
		D string `xml:"d,attr"`
	} `xml:"path"`
	Lines []struct {
		Points string `xml:"points,attr"`
	} `xml:"polyline"`
}

func draw(t *testing.T, svg func() ([]byte, error)) (d drawing) {
	t.Helper()
	data, err := svg()
	if err == nil {
		err = xml.Unmarshal(data, &d)
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestBarsAreToScale(t *testing.T) {
	d := draw(t, Bars{Labels: []string{"a<b", "c", "d"}, Series: []Series{{"s & t", []float64{1, math.NaN(), 2}}}}.SVG)
	if len(d.Rects) != 4 {
		t.Fatalf("want the page, a key and two bars, got %v", d.Rects)
	}
	one, two := d.Rects[2], d.Rects[3]
	if math.Abs(two.Width-2*one.Width) > 0.2 {
		t.Errorf("bars of 1 and 2 are %v and %v wide", one.Width, two.Width)
	}
	if rule := d.Paths[len(d.Paths)-1].D; !strings.HasPrefix(rule, fmt.Sprintf("M%.1f ", one.X+one.Width)) {
		t.Errorf("the line %q is not at the end of %+v", rule, one)
	}
	if !slices.Contains(d.Texts, "a<b") || !slices.Contains(d.Texts, "s & t") {
		t.Errorf("texts: %q", d.Texts)
	}
}

func TestLinesAreToScale(t *testing.T) {
	d := draw(t, Lines{Labels: []string{"1", "2", "3"}, Series: []Series{{"s", []float64{0, 1500, 3000}}}}.SVG)
	if got, want := d.Lines[0].Points, "64.0,370.0 385.3,225.0 706.6,80.0"; got != want {
		t.Errorf("points %q, want %q", got, want)
	}
	if !slices.Contains(d.Texts, "1.5k") {
		t.Errorf("texts: %q", d.Texts)
	}
}

func TestBadSeries(t *testing.T) {
	for _, series := range [][]Series{nil, {{Values: []float64{1, 2}}}, {{Values: []float64{-1}}}, {{Values: []float64{math.Inf(1)}}}} {
		if _, err := (Bars{Labels: []string{"a"}, Series: series}).SVG(); err == nil {
			t.Errorf("%v was drawn", series)
		}
	}
}
