package record_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

var finishShape = names.Shape{Names: []string{"id", "constant", "text \"é\"", "tags"}}

// finishTable appends a table with a constant column, which makes two runs of each row.
func finishTable(t *testing.T, dst []byte, nested bool) []byte {
	t.Helper()
	w := record.New(config.Default)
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

// A payload that outgrows its record is measured first, and must come out the same.
func TestFinishOfAPayloadFarLargerThanItsRecord(t *testing.T) {
	const rows = 1700
	want := []byte("before" + "GCF profile=generic\n## [1700]{")
	for i := range rows {
		want = fmt.Appendf(want, "k%d,", i)
	}
	want = append(want[:len(want)-1], "}\n"...)
	for i := range rows {
		want = append(want, strings.Repeat("~|", i)+"0"+strings.Repeat("|~", rows-1-i)+"\n"...)
	}
	size := len(want) - len("before")
	for _, limit := range []int{size, size - 1} {
		for _, room := range []int{0, 100} {
			c := *config.Default
			c.MaxOutput, c.Layout = limit, config.Canonical
			w := record.New(&c)
			w.Array()
			for i := range rows {
				w.Object(&names.Shape{Names: []string{fmt.Sprint("k", i)}})
				w.Int(0)
				w.End()
			}
			w.End()
			got, err := w.Finish(append(make([]byte, 0, len("before")+room), "before"...))
			if fits := limit == size; fits != (err == nil) || fits && !bytes.Equal(got, want) || !fits && string(got) != "before" {
				t.Errorf("limit %d, room %d: got %d bytes, %v; want %d", limit, room, len(got), err, len(want))
			}
		}
	}
}
