package writer_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
	"github.com/gcfgen/gcfgen/runtime/internal/writer"
)

var finishShape = shape.Shape{Names: []string{"id", "constant", "text \"é\"", "tags"}}

// finishTable appends a table with a constant column, which makes two runs of each row.
func finishTable(t *testing.T, dst []byte, nested bool) []byte {
	t.Helper()
	w := writer.New(config.Default)
	w.Array()
	for i := range 12 {
		w.Object(&finishShape)
		w.Int(int64(i))
		w.Bool(true)
		w.String(strings.Repeat("word", 3*i))
		if nested && w.Array() {
			w.Int(int64(i))
			w.End()
		} else {
			w.Omit()
		}
		w.End()
	}
	w.End()
	out, err := w.Finish(dst)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestFinishKeepsWithinItsDestination(t *testing.T) {
	const prefix, guard = "before", 128
	for _, nested := range []bool{false, true} {
		want := finishTable(t, []byte(prefix), nested)
		for size := len(prefix); size < len(want)+guard; size++ {
			memory := append([]byte(prefix), bytes.Repeat([]byte{'!'}, size+guard)...)
			got := finishTable(t, memory[:len(prefix):size], nested)
			if !bytes.Equal(got, want) {
				t.Fatalf("with capacity %d:\n%s\nwant\n%s", size, got, want)
			}
			if inPlace := &got[0] == &memory[0]; inPlace != (size >= len(want)) {
				t.Fatalf("with capacity %d for %d bytes, in place is %v", size, len(want), inPlace)
			}
			if beyond := bytes.Trim(memory[size:], "!"); len(beyond) > 0 {
				t.Fatalf("with capacity %d, %q is written beyond it", size, beyond)
			}
		}
	}
}
