package record

import (
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
)

func TestListsOfOneHashKeepTheirShapes(t *testing.T) {
	w := New(config.New(nil))
	defer Release(w)
	w.shapes = shapeStore{}
	// The hash reads only a name's length, its middle byte and its last.
	a, b := []string{"a-same"}, []string{"b-same"}
	first, second := ShapeOf(w, a), ShapeOf(w, b)
	if first == second || ShapeOf(w, a) != first || ShapeOf(w, b) != second {
		t.Error("one list took the other's place")
	}
}
