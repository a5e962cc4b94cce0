package fit_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func TestRowsShareTheRoomWithALargeWrapper(t *testing.T) {
	var items []any
	for i := range 1000 {
		items = append(items, map[string]any{"id": i, "a_long_name_for_a_list": []int{i}})
	}
	v := map[string]any{"items": items, "notes": strings.Repeat("some long notes ", 5000), "total": 1000}
	for name, count := range map[string]func([]byte) int{
		"bytes":        func(text []byte) int { return len(text) },
		"quarters":     quarters,
		"words":        func(text []byte) int { return len(bytes.Fields(text)) },
		"the estimate": nil,
	} {
		payload, err := gcf.Marshal(v, gcf.Budget(2000, count))
		h := inspect(t, payload, err)
		notes := bytes.Count(payload, []byte("some long notes ")) * len("some long notes ")
		if share := 100 * notes / len(payload); !h.Shortened || h.Rows < 15 || share < 30 || share > 75 || !bytes.Contains(payload, []byte("\ntotal=1000\n")) {
			t.Errorf("by %s: %d rows, and the notes are %d%% of the text", name, h.Rows, share)
		}
	}
}

func TestASmallListStaysWhole(t *testing.T) {
	v := map[string]any{"body": strings.Repeat("long ", 1000), "tags": []string{"a", "b", "c"}}
	for budget := 90; budget < 200; budget++ {
		if payload, err := gcf.Marshal(v, gcf.Budget(budget, quarters)); !bytes.HasSuffix(payload, []byte("tags[3]: a,b,c\n")) {
			t.Fatalf("budget %d: %v\n%s", budget, err, payload)
		}
	}
}

func TestShorteningIsLogarithmic(t *testing.T) {
	v, counts := numbered(5000), 0
	v.Cursor = strings.Repeat("long ", 100_000)
	_, err := gcf.Marshal(v, gcf.Budget(5000, func(text []byte) int {
		counts++
		return quarters(text)
	}))
	if err != nil || counts > 6*13 {
		t.Errorf("%d counts, %v", counts, err)
	}
	t.Log(counts, "counts")
}

func TestTotalsAndCursorsOutlastALargeRow(t *testing.T) {
	for size := 600; size < 1000; size++ {
		v := page{Total: 7, Items: []any{strings.Repeat("x", size), 1}, Cursor: strings.Repeat("c", 60)}
		for _, budget := range []int{700, 1000} {
			payload, err := gcf.Marshal(struct {
				page
				Next string
			}{v, v.Cursor + "2"}, gcf.Budget(budget, func(text []byte) int { return len(text) }))
			if err != nil || bytes.Count(payload, []byte(v.Cursor)) != 2 {
				t.Fatalf("%v\n%s", err, payload)
			}
		}
	}
}

func TestATinyBudgetNamesOneThatWouldDo(t *testing.T) {
	for _, v := range []any{1, numbered(1), numbered(50), strings.Repeat("long ", 100)} {
		_, err := gcf.Marshal(v, gcf.Budget(5, quarters))
		_, rest, _ := strings.Cut(fmt.Sprint(err), "which takes ")
		var least int
		if _, scanErr := fmt.Sscan(rest, &least); scanErr != nil {
			t.Fatalf("got %v", err)
		}
		_, enough := gcf.Marshal(v, gcf.Budget(least, quarters))
		if _, short := gcf.Marshal(v, gcf.Budget(least-1, quarters)); enough != nil || short == nil {
			t.Errorf("with %d tokens: %v; with one fewer: %v", least, enough, short)
		}
	}
}
