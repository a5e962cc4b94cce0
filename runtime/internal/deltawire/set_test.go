package deltawire

import (
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

func TestSetOutlivesItsWriter(t *testing.T) {
	row := names.Shape{Names: []string{"id", "full name", "n"}}
	w := writer.New(config.Default)
	w.Array()
	for _, id := range []string{"x|y", "z"} {
		w.Object(&row)
		w.String(id)
		w.Omit()
		w.Int(7)
		w.End()
	}
	w.End()
	s, err := setOf(Schema{Columns: row.Names}, w)
	if err != nil {
		t.Fatal(err)
	}
	writer.Reset(w)
	w.Array()
	w.Object(&row)
	w.String("other")
	writer.Release(w)

	const rows = "\"x|y\"|~|7\nz|~|7\n"
	got := s.appendTable(s.appendTable(nil, "", 0), "my rows", -1)
	if want := "## [2]{@id,\"full name\",n}\n" + rows + "## \"my rows\" [2]{id,\"full name\",n}\n" + rows; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
