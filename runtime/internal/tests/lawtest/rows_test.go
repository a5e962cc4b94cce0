package lawtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// chunks hands out its data in pieces of the given sizes, in turn.
type chunks struct {
	data  []byte
	sizes []int
	turn  int
}

func (c *chunks) Read(p []byte) (int, error) {
	if len(c.data) == 0 {
		return 0, io.EOF
	}
	c.turn++
	n := copy(p[:min(len(p), c.sizes[c.turn%len(c.sizes)])], c.data)
	c.data = c.data[n:]
	return n, nil
}

func collect[T any](r io.Reader, name string, opts ...gcf.Option) ([]T, error) {
	rows := []T{}
	for row, err := range gcf.Rows[T](r, name, opts...) {
		if err != nil {
			return rows, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// drawArray returns a JSON array of up to four instances of one outline.
func drawArray(t *rapid.T) (elements []string) {
	o := drawRecord(t, 2)
	for range rapid.IntRange(1, 4).Draw(t, "rows") {
		elements = append(elements, o.instance(t))
	}
	return elements
}

func payloadOf(t rapid.TB, text string) []byte {
	payload, err := gcf.FromJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return payload
}

// checkRows holds Rows to the buffered reader: the same rows, or an error too.
func checkRows(t rapid.TB, payload []byte, name string, r io.Reader) {
	var whole any
	wantErr := gcf.Unmarshal(payload, &whole)
	got, err := collect[any](r, name)
	if wantErr != nil {
		if _, ok := errors.AsType[*gcf.Error](err); !ok {
			t.Fatalf("Rows: %v; Unmarshal: %v\n%.2000s", err, wantErr, payload)
		}
		return
	}
	want, present := whole, true
	if name != "" {
		members, _ := whole.(map[string]any)
		want, present = members[name]
	}
	if want == nil && present {
		want = []any{}
	}
	if _, isArray := want.([]any); isArray != (err == nil) || isArray && !reflect.DeepEqual(got, want) {
		t.Fatalf("Rows: %v\n%.2000s\n got: %.500v\nwant: %.500v", err, payload, got, want)
	}
}

func TestRowsAgreesWithUnmarshal(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		array, name := "["+strings.Join(drawArray(t), ",")+"]", rapid.SampledFrom([]string{"", "rows"}).Draw(t, "name")
		if name != "" {
			array = `{"a":` + drawOutline(t, 2).instance(t) + `,"rows":` + array + `,"z":` + drawOutline(t, 2).instance(t) + "}"
		}
		payload := payloadOf(t, array)
		sizes := rapid.SliceOfN(rapid.IntRange(1, 40), 1, 4).Draw(t, "sizes")
		checkRows(t, payload, name, iotest.OneByteReader(bytes.NewReader(payload)))
		checkRows(t, payload, name, iotest.DataErrReader(bytes.NewReader(payload)))
		for range 5 {
			data := damage(t, payload)
			checkRows(t, data, name, &chunks{data: data, sizes: sizes})
		}
	})
}

// A long table outlives the window that its header and its first schemas came in.
func TestRowsBeyondTheWindow(t *testing.T) {
	for seed := range 12 {
		const size = 150 << 10
		elements := strings.Join(rapid.Custom(drawArray).Example(seed), ",")
		array := "[" + strings.Repeat(elements+",", min(size/len(elements), 10_000)) + elements + "]"
		payload := payloadOf(t, `{"before":`+array+`,"rows":`+array+`,"after":1}`)
		checkRows(t, payload, "rows", &chunks{data: payload, sizes: []int{5000, 1 << 20}})
	}
}

func TestRowsKeepSchemasAndLinesBeyondTheWindow(t *testing.T) {
	const n = 6000
	row := `{"same":"x","o":{"a":null,"b":null,"c":null},"t":[{"p":1,"q":"two"}],"f":{"g":2}}`
	array := "[" + strings.Repeat(row+",", n-1) + row + "]"
	payload, err := gcf.FromJSON([]byte(`{"first":` + array + `,"rows":` + array + `}`))
	if err != nil || !bytes.Contains(payload, []byte("^{a,b,c}")) || !bytes.Contains(payload, []byte("same=x")) {
		t.Fatalf("the payload lacks an inline schema or a constant: %v\n%.300s", err, payload)
	}
	rows, err := collect[json.RawMessage](bytes.NewReader(payload), "rows")
	if err != nil || len(rows) != n {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	for i, got := range rows {
		if string(got) != row {
			t.Fatalf("row %d is %s", i, got)
		}
	}
	last := bytes.LastIndex(payload, []byte("|two"))
	for name, data := range map[string][]byte{
		"a bad cell":   append(payload[:last:last], `|"two`+"\n"...),
		"a bad byte":   append(payload[:last:last], "|\xff\n"...),
		"a short body": payload[:bytes.LastIndex(payload, []byte("@"))],
	} {
		_, want := gcf.ToJSON(data)
		rows, err := collect[any](bytes.NewReader(data), "rows")
		got, _ := errors.AsType[*gcf.Error](err)
		whole, _ := errors.AsType[*gcf.Error](want)
		if got == nil || whole == nil || got.Code != whole.Code || got.Line != whole.Line || got.Column != whole.Column || len(rows) != n-1 {
			t.Errorf("%s: %d rows and %v; want %d and %v", name, len(rows), err, n-1, want)
		}
	}
}
