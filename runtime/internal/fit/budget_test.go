package fit_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/tests/invented"
)

func quarters(text []byte) int { return (len(text) + 3) / 4 }

type page struct {
	Total  int    `json:"total"`
	Items  []any  `json:"items"`
	Cursor string `json:"cursor"`
}

func inspect(t *testing.T, payload []byte, err error) gcf.Header {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	h, err := gcf.Inspect(payload)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestPagesFitAndAddUp(t *testing.T) {
	whole, shortened := 0, 0
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 3))
		v := page{Total: 1000, Cursor: "next-page"}
		for i := range 1 + r.Uint64N(12) {
			v.Items = append(v.Items, invented.Value(100*seed+i))
		}
		budget, layout := 120+r.IntN(2500), []gcf.Option{nil, gcf.Compact(), gcf.References()}[seed%3]
		for offset := 0; offset < len(v.Items); {
			// A try that is one row longer is the payload that a larger budget would give.
			tried := map[int]int{}
			count := func(text []byte) int {
				if h := inspect(t, text, nil); !h.Shortened {
					tried[map[bool]int{true: h.Rows, false: len(v.Items)}[h.Cut]] = quarters(text)
				}
				return quarters(text)
			}
			payload, err := gcf.Marshal(v, layout, gcf.Budget(budget, count), gcf.Offset(offset))
			h := inspect(t, payload, err)
			if !h.Cut {
				h.Rows = len(v.Items)
			}
			var got page
			if err := gcf.Unmarshal(payload, &got, gcf.AllowCut()); err != nil || quarters(payload) > budget || h.Rows == 0 || len(got.Items) != h.Rows || got.Total != 1000 || got.Cursor != v.Cursor {
				t.Fatalf("seed %d, budget %d: %v\n%s", seed, budget, err, payload)
			}
			next := h.Rows + 1
			if h.Shortened {
				shortened, next = shortened+1, 1
			} else {
				whole++
				checkValue(t, payload, page{1000, v.Items[offset:][:h.Rows], v.Cursor})
			}
			if offset+next <= len(v.Items) && tried[next] <= budget {
				t.Fatalf("seed %d: %d rows take %d of %d tokens, and were not sent", seed, next, tried[next], budget)
			}
			offset += h.Rows
		}
	}
	if whole < 100 || shortened < 30 {
		t.Errorf("only %d pages have whole rows, and %d are shortened", whole, shortened)
	}
}

func TestAnyValueFits(t *testing.T) {
	for seed := range uint64(300) {
		v, budget := invented.Value(seed), 130+int(seed)
		whole, err := gcf.Marshal(v, gcf.Compact())
		inspect(t, whole, err)
		payload, err := gcf.Marshal(v, gcf.Compact(), gcf.Budget(budget, quarters))
		h := inspect(t, payload, err)
		_, err = gcf.ToJSON(payload, gcf.AllowCut())
		if fits := quarters(whole) <= budget; err != nil || quarters(payload) > budget || h.Cut == fits || fits && !bytes.Equal(payload, whole) {
			t.Fatalf("seed %d: %v\n%s", seed, err, payload)
		}
	}
}

func numbered(n int) (v page) {
	for i := range n {
		v.Items = append(v.Items, map[string]any{"id": i, "title": fmt.Sprint("row number ", i)})
	}
	return page{n, v.Items, "abc"}
}

func TestCutPayloadSaysSo(t *testing.T) {
	payload, err := gcf.Marshal(numbered(50), gcf.Budget(58, quarters), gcf.Offset(10))
	want := "GCF profile=generic cut=true offset=10 rows=2 total=50\n" +
		"# Cut to fit: items has 2 of 50 rows, from offset 10; for the next, ask again with offset 12.\n" +
		"total=50\n## items [2]{id,title}\n10|row number 10\n11|row number 11\ncursor=abc\n"
	if h := inspect(t, payload, err); string(payload) != want || !h.Cut || h.Offset != 10 || h.Rows != 2 || h.Total != 50 || h.Shortened {
		t.Fatalf("got %+v\n%s", h, payload)
	}
	for name, option := range map[string]gcf.Option{"RequireComplete": gcf.RequireComplete(), "Salvage": gcf.Salvage()} {
		var got page
		var rows int
		var streamErr error
		err := gcf.Unmarshal(payload, &got, option)
		for _, streamErr = range gcf.Rows[any](bytes.NewReader(payload), "items", option) {
			rows++
		}
		kept := map[string]int{"Salvage": 2}[name]
		if e, _ := errors.AsType[*gcf.Error](err); !errors.Is(err, gcf.ErrTruncated) || e.Declared != 50 || len(got.Items) != kept || !errors.Is(streamErr, gcf.ErrTruncated) || rows != kept+1 {
			t.Errorf("%s: %d items, %v; %d rows, %v", name, len(got.Items), err, rows, streamErr)
		}
	}
}

func TestWhatIsShortened(t *testing.T) {
	long, labels := strings.Repeat("é\"\n", 3000), map[string]int{}
	for i := range 2000 {
		labels[fmt.Sprint("label", i)] = i
	}
	for want, v := range map[string]any{
		"shortened the value to ":              long,
		"shortened log to ":                    map[string]any{"log": long, "status": "failed"},
		"shortened labels to ":                 map[string]any{"labels": labels},
		"1 of 2 rows; for the next, ask again": []any{map[string]any{"body": long}, 1},
		"shortened notes to ":                  map[string]any{"notes": long, "items": numbered(5).Items},
		"data.items has ":                      map[string]any{"data": []any{numbered(500)}},
	} {
		payload, err := gcf.Marshal(v, gcf.Budget(300, quarters))
		inspect(t, payload, err)
		text, err := gcf.ToJSON(payload, gcf.AllowCut())
		if err != nil || !bytes.Contains(payload, []byte(want)) || quarters(payload) > 300 || quarters(payload) < 270 || bytes.ContainsRune(text, utf8.RuneError) {
			t.Errorf("want %q, got %v\n%s", want, err, payload)
		}
		if bytes.Contains(text, []byte("é")) != bytes.Contains(text, []byte(`…"`)) {
			t.Errorf("a string is shortened without a sign: %s", text)
		}
	}
	deep := json.RawMessage(strings.Repeat(`{"a":`, 400) + "1" + strings.Repeat("}", 400))
	payload, err := gcf.Marshal(deep, gcf.Budget(200, quarters))
	if !inspect(t, payload, err).Shortened || quarters(payload) > 200 {
		t.Errorf("got %s", payload)
	}
}

// once fails if it is marshaled twice.
type once struct{ calls *int }

func (o once) MarshalText() ([]byte, error) {
	*o.calls++
	return []byte("x"), map[bool]error{true: errors.New("again")}[*o.calls > 1]
}

func TestWorkIsLogarithmic(t *testing.T) {
	v := numbered(20_000)
	v.Items[0], v.Items[9000] = once{new(int)}, strings.Repeat("uneven ", 100_000)
	for _, budget := range []int{100, 50_000, 400_000} {
		counts := 0
		v.Items[0] = once{new(int)}
		_, err := gcf.Marshal(v, gcf.Budget(budget, func(text []byte) int {
			counts++
			return quarters(text)
		}))
		if err != nil || counts > 2*15+4 {
			t.Errorf("budget %d: %d counts, %v", budget, counts, err)
		}
	}
}

func TestBadBudgetsAndOffsets(t *testing.T) {
	for want, cases := range map[string][][]gcf.Option{
		gcf.CodeLimitExceeded: {{gcf.Budget(0, nil)}, {gcf.Budget(-1, nil)}, {gcf.Budget(10, nil)}},
		gcf.CodeOutOfRange:    {{gcf.Offset(-1)}, {gcf.Offset(51)}, {gcf.Offset(1), gcf.Fields("total")}},
		"":                    {{gcf.Offset(0)}, {gcf.Offset(50)}, {gcf.Offset(49), gcf.Budget(1<<31-1, nil)}},
	} {
		for i, opts := range cases {
			if _, err := gcf.Marshal(numbered(50), opts...); code(err) != want {
				t.Errorf("%s, case %d: got %v", want, i, err)
			}
		}
	}
}

func TestBudgetPacksAGraph(t *testing.T) {
	var g graph.Payload
	for i := range 100 {
		g.Symbols = append(g.Symbols, graph.Symbol{QualifiedName: fmt.Sprint("pkg.F", i), Kind: "function", Score: 0.5, Provenance: "lsp"})
	}
	want, _ := graph.Pack(&g, 200, quarters)
	if got, err := gcf.Marshal(&g, gcf.Budget(200, quarters)); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %v\n%s\nwant\n%s", err, got, want)
	}
}

func TestAGraphHasNoOffset(t *testing.T) {
	for _, budget := range []gcf.Option{gcf.Compact(), gcf.Budget(100, nil)} {
		if _, err := gcf.Marshal(&graph.Payload{Tool: "t"}, gcf.Offset(1), budget); err == nil || !strings.Contains(err.Error(), "no list for the offset") {
			t.Errorf("got %v", err)
		}
	}
}
