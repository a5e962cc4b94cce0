package storedtest

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

func load(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// opens checks that decode finds want, a pointer, in the stored payload of that name.
func opens(t *testing.T, name string, want any, decode func(data []byte, v any) error) {
	t.Helper()
	got := reflect.New(reflect.TypeOf(want).Elem()).Interface()
	if err := decode(load(t, name+".gcf"), got); err != nil {
		t.Errorf("%s: %v", name, err)
	} else if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", name, got, want)
	}
}

func strictly(data []byte, v any) error {
	return gcf.Unmarshal(data, v, gcf.DisallowUnknownFields(), gcf.RequireComplete())
}

func TestWholePayloads(t *testing.T) {
	packed := callers()
	packed.Budget, packed.Tokens = 185, 181
	for name, want := range map[string]any{
		"generic":        record(),
		"generic-3.5":    record(),
		"grouped":        new(shelf()),
		"streamed":       &map[string]Shelf{"stock": shelf()},
		"compact":        new(board()),
		"refs":           new(board()),
		"refs-list":      new(board().Issues),
		"refs-mark":      new(pricedBoard()),
		"graph-packed":   packed,
		"graph":          comparison(),
		"graph-streamed": callers(),
		"graph-walled":   &Outline{[]Function{*callers().Funcs[0]}},
		"login":          &Login{"ada", "hunter2"},
		"stock":          &Shelf{{SKU: "A-1", Qty: 2}, {SKU: "B-2", Qty: 1}},
		"ticket":         &Ticket{Body: new("It leaks."), Comments: 3, Opened: new(time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC))},
		"task":           &Task{Title: "Ship", Priority: "high", Steps: []Step{{"tag", 0}, {"announce", 5}}},
		"reviewed":       &Task{Title: "Rest", Priority: "low", Reviewer: "ada"},
	} {
		opens(t, name, want, strictly)
	}
}

func TestThroughJSON(t *testing.T) {
	opens(t, "generic", record(), func(data []byte, v any) error {
		text, err := gcf.ToJSON(data)
		if err != nil {
			return err
		}
		if data, err = gcf.FromJSON(text); err != nil {
			return err
		}
		return strictly(data, v)
	})
}

func TestRowByRow(t *testing.T) {
	opens(t, "streamed", new(shelf()), func(data []byte, v any) error {
		for row, err := range gcf.Rows[Stock](bytes.NewReader(data), "stock") {
			if err != nil {
				return err
			}
			*v.(*Shelf) = append(*v.(*Shelf), row)
		}
		return nil
	})
}

func page(data []byte, v any) error {
	return gcf.Unmarshal(data, v, gcf.DisallowUnknownFields(), gcf.AllowCut())
}

func TestCutPages(t *testing.T) {
	for name, rows := range map[string][2]int{"cut-1": {0, 3}, "cut-2": {3, 6}, "cut-refs": {1, 6}, "mcp-rows": {0, 2}} {
		want := board()
		want.Issues = want.Issues[rows[0]:rows[1]]
		opens(t, name, &want, page)
		h, err := gcf.Inspect(load(t, name+".gcf"))
		if err != nil || !h.Cut || h.Offset != rows[0] || h.Rows != len(want.Issues) || h.Total != 6 {
			t.Errorf("%s: the header is %+v, %v", name, h, err)
		}
	}
	opens(t, "cut-shortened", &Login{"ada", log()[:111] + "…"}, page)
}

func TestSession(t *testing.T) {
	receiver := graph.NewReceiver()
	opens(t, "session-1", callers(), receiver.Unmarshal)
	opens(t, "session-2", laterCallers(), receiver.Unmarshal)
}

// follow applies a stored full payload, a delta and an "unchanged" to a new consumer.
func follow[T any](t *testing.T, name string, first, second T) {
	t.Helper()
	consumer := delta.NewConsumer[T]()
	apply := func(data []byte, v any) (err error) {
		*v.(*T), err = consumer.Apply(data)
		return err
	}
	opens(t, name+"-full", &first, apply)
	opens(t, name+"-delta", &second, apply)
	opens(t, name+"-unchanged", &second, apply)
}

func TestDeltas(t *testing.T) {
	follow(t, "set", shelf(), laterShelf())
	follow(t, "tree", board(), laterBoard())
	follow(t, "tree-refs", board(), laterBoard())
	follow(t, "tree-map", authors("ada", "grace"), authors("alan", "grace"))

	first, second := callers(), laterCallers()
	first.Root = "sha256:4a7d560395cd322861c5f0a67fb3576c76a81c0a88ac61e30e6deebbfbd4a7b3"
	second.Root = "sha256:ad638b20690709a23885f8c95a7e617015dbc2b2b3ac14f97bdca666ee044f46"
	follow(t, "graph", *first, *second)
}
