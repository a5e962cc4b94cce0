package lawtest

import (
	"io"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func refusedAsByMarshal[T any](t *testing.T) {
	t.Helper()
	_, want := gcf.Marshal(make([]T, 1))
	_, grouped := gcf.Marshal([]T{}, gcf.GroupBy("B"))
	for _, got := range []error{grouped, gcf.NewTableWriter[T](io.Discard, "").Close()} {
		a, b := wantError(t, got, gcf.CodeUnsupportedType), wantError(t, want, gcf.CodeUnsupportedType)
		if a.Problem != b.Problem || a.Remedy != b.Remedy || a.Remedy == "" {
			t.Errorf("got %v, where Marshal says %v", got, want)
		}
	}
}

func TestFlatRowsHaveTheFaultsOfAnyStruct(t *testing.T) {
	refusedAsByMarshal[struct {
		A, B int `gcf:",key"`
	}](t)
	refusedAsByMarshal[struct {
		A, B int `gcf:"same"`
		C    int
	}](t)
	refusedAsByMarshal[struct {
		A int `gcf:",budget"`
	}](t)
}
