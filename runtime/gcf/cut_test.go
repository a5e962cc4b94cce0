package gcf_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

type pageRow struct {
	ID   int    `json:"id" gcf:",key"`
	Text string `json:"text"`
}

var pageReaders = map[string]func(page []byte, opts ...gcf.Option) ([]pageRow, error){
	"Unmarshal": func(page []byte, opts ...gcf.Option) (rows []pageRow, err error) {
		err = gcf.Unmarshal(page, &rows, opts...)
		return rows, err
	},
	"ToJSON": func(page []byte, opts ...gcf.Option) (rows []pageRow, err error) {
		text, err := gcf.ToJSON(page, opts...)
		return rows, errors.Join(err, json.Unmarshal(text, &rows))
	},
	"Rows": func(page []byte, opts ...gcf.Option) (rows []pageRow, _ error) {
		for row, err := range gcf.Rows[pageRow](bytes.NewReader(page), "", opts...) {
			if err != nil {
				return rows, err
			}
			rows = append(rows, row)
		}
		return rows, nil
	},
	"Receiver": func(page []byte, opts ...gcf.Option) (rows []pageRow, err error) {
		err = graph.NewReceiver(opts...).Unmarshal(page, &rows)
		return rows, err
	},
	"Consumer": func(page []byte, opts ...gcf.Option) ([]pageRow, error) {
		return delta.NewConsumer[[]pageRow](opts...).Apply(page)
	},
}

func TestCutPageIsAnErrorUnlessAllowed(t *testing.T) {
	long := strings.Repeat("word ", 500)
	for _, c := range []struct {
		name   string
		rows   []pageRow
		option gcf.Option
	}{
		{"first page", []pageRow{{1, "a"}, {2, long}}, gcf.Budget(200, nil)},
		{"last page", []pageRow{{1, "a"}, {2, "b"}}, gcf.Offset(1)},
		{"shortened", []pageRow{{1, long}}, gcf.Budget(200, nil)},
	} {
		page, err := gcf.Marshal(c.rows, c.option)
		if err != nil {
			t.Fatal(err)
		}
		for name, read := range pageReaders {
			want, err := read(page, gcf.AllowCut(), gcf.RequireComplete())
			if err != nil || len(want) != 1 {
				t.Errorf("%s, %s with AllowCut: %v, %v", c.name, name, want, err)
			}
			for _, option := range []gcf.Option{nil, gcf.Lenient()} {
				if got, err := read(page, option); !errors.Is(err, gcf.ErrTruncated) || !slices.Equal(got, want) {
					t.Errorf("%s, %s: %v, %v; want %v with ErrTruncated", c.name, name, got, err, want)
				}
			}
			if _, err := read(page[:len(page)-1], gcf.AllowCut(), gcf.RequireComplete()); !errors.Is(err, gcf.ErrTruncated) {
				t.Errorf("%s, %s: AllowCut hides a truncated page: %v", c.name, name, err)
			}
		}
		for _, err := range gcf.Rows[pageRow](bytes.NewReader(page), "") {
			if err != nil {
				t.Errorf("%s: the first row: %v", c.name, err)
			}
			break // an error after this would panic
		}
		var generated graph.Payload
		page, _ = gcf.Marshal(map[string]any{"tool": "t", "rows": c.rows}, c.option)
		if err := generated.UnmarshalGCF(page); !errors.Is(err, gcf.ErrTruncated) || generated.Tool != "t" {
			t.Errorf("%s, UnmarshalGCF: %v, %v", c.name, generated, err)
		}
	}
}

func TestOptionThatWouldBeIgnoredIsAnError(t *testing.T) {
	refused := func(err error) bool {
		e, ok := errors.AsType[*gcf.Error](err)
		return ok && e.Code == gcf.CodeUnsupportedValue
	}
	for i, option := range []gcf.Option{gcf.Budget(100, nil), gcf.Offset(1)} {
		var out bytes.Buffer
		w := gcf.NewTableWriter[pageRow](&out, "", option)
		if !refused(w.Write(&pageRow{})) || !refused(w.Close()) || out.Len() > 0 {
			t.Errorf("option %d: a stream wrote %q", i, &out)
		}
	}
	for i, option := range []gcf.Option{gcf.Budget(100, nil), gcf.Offset(1), gcf.Fields("id"), gcf.Without("text"), gcf.DropEmpty()} {
		if out, err := gcf.ToJSON([]byte("GCF profile=generic\nid=1\ntext=a\n"), option); !refused(err) || out != nil {
			t.Errorf("option %d: ToJSON gave %s, %v", i, out, err)
		}
	}
}
