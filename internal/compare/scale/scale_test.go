package scale

import (
	"regexp"
	"testing"
)

func TestEveryShapeHasItsRatios(t *testing.T) {
	shapes := Shapes()
	for i := range shapes {
		shapes[i].Usual = 2
	}
	markdown, err := Markdown(shapes, 0)
	if err != nil {
		t.Fatal(err)
	}
	ratios := regexp.MustCompile(` \d+\.\d, \d+\.\d \|`).FindAllString(markdown, -1)
	if want := 2 * len(shapes) * len(operations); len(ratios) != want {
		t.Errorf("got %d pairs of ratios, want %d:\n%s", len(ratios), want, markdown)
	}
}
