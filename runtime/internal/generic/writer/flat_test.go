package writer_test

import (
	"slices"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

func TestCellsOfOneRow(t *testing.T) {
	row, cells := names.Shape{Names: []string{"a", "b", "c"}}, make([]string, 0, 3)
	w := writer.New(config.Default)
	defer writer.Release(w)
	allocs := testing.AllocsPerRun(10, func() {
		writer.Reset(w)
		w.Object(&row)
		w.String("x|y")
		w.Omit()
		w.Int(7)
		w.End()
		rows, err := writer.RowsAt(w, 0)
		if err == nil {
			cells, err = rows.AppendCells(cells[:0], 0)
		}
		if err != nil || rows.Len() != 1 {
			t.Fatalf("got %d rows, %v", rows.Len(), err)
		}
	})
	if want := []string{`"x|y"`, "~", "7"}; !slices.Equal(cells, want) || allocs != 0 {
		t.Errorf("got %q with %v allocations, want %q", cells, allocs, want)
	}
}

func TestTableHeader(t *testing.T) {
	columns := []string{"id", "full name"}
	got := writer.AppendTableHeader(writer.AppendTableHeader(nil, "", 2, columns, 0), "my rows", -1, columns, -1)
	if want := "## [2]{@id,\"full name\"}\n## \"my rows\" [?]{id,\"full name\"}\n"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
