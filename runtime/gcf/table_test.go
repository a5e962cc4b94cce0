package gcf_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

type part struct {
	Note  string  `json:"a note,omitempty"`
	SKU   int     `json:"sku" gcf:",key"`
	Aisle *string `json:"aisle"`
	Shop  string  `json:"shop"`
	Price float64 `json:"price,omitempty"`
}

var awkwardText = rapid.OneOf(
	rapid.SampledFrom([]string{"", "a", "-", "~", "^", "1", "k=v", "## x", "##! summary counts=0", "@0 x", "a|b", "x [2]", "}", "a\nb", ".f", " ", "t[1]: 2"}),
	rapid.String(),
)

func drawParts(t *rapid.T) []part {
	parts := make([]part, rapid.IntRange(0, 6).Draw(t, "rows"))
	shop, aisles := awkwardText.Draw(t, "shop"), rapid.SliceOfN(rapid.Ptr(awkwardText, true), 1, 3).Draw(t, "aisles")
	for i := range parts {
		parts[i] = part{
			Note: awkwardText.Draw(t, "note"), SKU: i, Shop: shop,
			Aisle: rapid.SampledFrom(aisles).Draw(t, "aisle"), Price: rapid.SampledFrom([]float64{0, 1.5}).Draw(t, "price"),
		}
	}
	return parts
}

func checkStream[T any](t *rapid.T, rows []T) {
	name := rapid.SampledFrom([]string{"", "rows", "a b"}).Draw(t, "name")
	var streamed bytes.Buffer
	tw := gcf.NewTableWriter[T](&streamed, name)
	for i := range rows {
		if err := tw.Write(&rows[i]); err != nil {
			t.Fatal(err)
		}
	}
	var whole any = rows
	if name != "" {
		whole = map[string][]T{name: rows}
	}
	buffered, err := gcf.Marshal(whole)
	if err := cmp.Or(err, tw.Close()); err != nil {
		t.Fatal(err)
	}
	for _, payload := range [][]byte{streamed.Bytes(), buffered} {
		got := []T{}
		for row, err := range gcf.Rows[T](iotest.OneByteReader(bytes.NewReader(payload)), name, gcf.RequireComplete()) {
			if err != nil {
				t.Fatalf("%v\n%s", err, payload)
			}
			got = append(got, row)
		}
		back := reflect.New(reflect.TypeOf(whole))
		err := gcf.Unmarshal(payload, back.Interface())
		if err != nil || !reflect.DeepEqual(got, rows) || !reflect.DeepEqual(back.Elem().Interface(), whole) {
			t.Fatalf("%v\n%s\nrows %v\nwhole %v\nwant %v", err, payload, got, back.Elem(), rows)
		}
	}
}

func TestStreamedAndBufferedRowsAgree(t *testing.T) {
	// With one column, nothing but the count tells a row from the next member.
	type single struct{ Text string }
	testenv.Check(t, func(t *rapid.T) {
		checkStream(t, drawParts(t))
		checkStream(t, append(rapid.SliceOf(rapid.Map(awkwardText, func(s string) single { return single{s} })).Draw(t, "singles"), single{}))
	})
}

func checkUnstreamable[T any](t *testing.T, want string) {
	t.Helper()
	var out bytes.Buffer
	tw := gcf.NewTableWriter[T](&out, "t")
	for _, err := range []error{tw.Write(new(T)), tw.Flush(), tw.Close()} {
		if !strings.Contains(fmt.Sprint(err), want) || out.Len() > 0 {
			t.Errorf("got %v and %q, want %s", err, &out, want)
		}
	}
}

func TestTableWriterRefusesTypes(t *testing.T) {
	checkUnstreamable[struct{}](t, "no exported field")
}

func TestTableWriterGoesOnAfterABadRow(t *testing.T) {
	type loose struct{ V any }
	var out bytes.Buffer
	tw := gcf.NewTableWriter[loose](&out, "")
	for row, want := range map[*loose]string{nil: "[0]: the row is nil", {[]int{1}}: "[0].V: a flat row", {math.NaN()}: "[0].V: "} {
		if err := tw.Write(row); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	const start = "GCF profile=generic\n## [?]{V}\n1\n"
	if err := cmp.Or(tw.Write(&loose{1}), tw.Flush()); err != nil || out.String() != start {
		t.Errorf("after Flush: %q, %v", &out, err)
	}
	if err := cmp.Or(tw.Close(), tw.Close()); err != nil || tw.Write(&loose{2}) == nil || out.String() != start+"##! summary counts=1\n" {
		t.Errorf("after Close: %q, %v", &out, err)
	}
}

type failsOnce struct{ calls int }

func (w *failsOnce) Write(p []byte) (int, error) {
	if w.calls++; w.calls == 1 {
		return 0, io.ErrClosedPipe
	}
	return len(p), nil
}

func TestTableWriterErrorsStick(t *testing.T) {
	w := new(failsOnce)
	tw := gcf.NewTableWriter[pair](w, "")
	for _, err := range []error{tw.Flush(), tw.Write(&pair{}), tw.Flush(), tw.Close()} {
		if !errors.Is(err, io.ErrClosedPipe) || w.calls != 1 {
			t.Errorf("got %v after %d writes", err, w.calls)
		}
	}
}

func TestTableWriterAllocatesNothingForARow(t *testing.T) {
	tw, row := gcf.NewTableWriter[pair](io.Discard, ""), pair{1, "a name"}
	var err error
	if n := testing.AllocsPerRun(5, func() {
		for range 10_000 {
			err = cmp.Or(err, tw.Write(&row))
		}
	}); n != 0 || err != nil {
		t.Errorf("%v allocations, %v", n, err)
	}
}

func TestGroupedRowsComeBack(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		parts := drawParts(t)
		payload, err := gcf.Marshal(parts, gcf.GroupBy("aisle"))
		var back []part
		if err == nil {
			err = gcf.Unmarshal(payload, &back)
		}
		slices.SortFunc(back, func(a, b part) int { return a.SKU - b.SKU })
		if err != nil || !reflect.DeepEqual(back, parts) || bytes.Contains(payload, []byte("} group=aisle\n")) != (len(parts) > 0) {
			t.Fatalf("%v\n%s\n got: %v\nwant: %v", err, payload, back, parts)
		}
	})
}

func TestGroupByRefuses(t *testing.T) {
	type optional struct {
		ID *int `gcf:",key"`
		A  int
	}
	for _, tt := range []struct {
		value    any
		by, want string
		opt      gcf.Option
	}{
		{nil, "a", "needs a slice", nil},
		{struct{ Part part }{}, "aisle", "needs a slice", nil},
		{page{}, "Aisle", "name one of the columns", nil},
		{page{Parts: []part{{SKU: 1}, {SKU: 1}}}, "aisle", "parts[1].sku: two rows", nil},
		{page{Parts: []part{{SKU: 1}, {SKU: 1}}}, "aisle", "parts[1].sku: two rows", gcf.Budget(1000, nil)},
		{[]pair{}, "name", `tag it gcf:",key"`, nil},
		{[]part{}, "Aisle", "name one of the columns", nil},
		{[]part{}, "sku", "other than the key", nil},
		{[]part{}, "aisle", "3.5 has no groups", gcf.Spec35()},
		{[]part{{SKU: 1}, {SKU: 1}}, "aisle", "[1].sku: two rows have the key 1", nil},
		{&[]part{{Price: 1}, {SKU: 1}}, "price", "[1].price: a row cannot be grouped by a field that it omits", nil},
		{[]*part{nil}, "aisle", "[0]: the row is nil", nil},
		{[]optional{{}}, "A", "[0].ID: the key of a grouped row cannot be null", nil},
		{[]part{{Price: math.Inf(1)}}, "aisle", "[0].price", nil},
		{[]part{{}}, "aisle", "limit_exceeded", gcf.MaxOutputSize(30)},
	} {
		if out, err := gcf.Marshal(tt.value, gcf.GroupBy(tt.by), tt.opt); out != nil || !strings.Contains(fmt.Sprint(err), tt.want) {
			t.Errorf("%T by %s: got %q, %v; want %s", tt.value, tt.by, out, err, tt.want)
		}
	}
}

func TestTableWriterWithNowhereToWrite(t *testing.T) {
	for want, tw := range map[string]*gcf.TableWriter[part]{"gcf.NewTableWriter": {}, "io.Writer of the stream is nil": gcf.NewTableWriter[part](nil, "")} {
		for _, err := range []error{tw.Write(new(part)), tw.Flush(), tw.Close()} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func TestTableWriterHeedsLimits(t *testing.T) {
	type row struct {
		ID   int    `json:"id"`
		Text string `json:"text"`
	}
	limited := func(err error) bool {
		e, ok := errors.AsType[*gcf.Error](err)
		return ok && e.Code == "limit_exceeded"
	}
	var out bytes.Buffer
	narrow := gcf.NewTableWriter[row](&out, "", gcf.MaxColumns(1))
	if err := narrow.Write(&row{}); !limited(err) || !limited(narrow.Close()) || out.Len() > 0 {
		t.Errorf("with too many columns: %v, and wrote %q", err, &out)
	}

	w := gcf.NewTableWriter[row](&out, "", gcf.MaxColumns(2), gcf.MaxOutputSize(len("1|four\n")))
	for i, text := range []string{"four", "fives", "four"} {
		if err := w.Write(&row{i, text}); limited(err) != (i == 1) {
			t.Errorf("row %d: %v", i, err)
		}
	}
	want := "GCF profile=generic\n## [?]{id,text}\n0|four\n2|four\n##! summary counts=2\n"
	if err := w.Close(); err != nil || out.String() != want {
		t.Errorf("got %q, %v", &out, err)
	}
}
