package gcf_test

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

type crate struct {
	Label string            `json:"label"`
	Top   *part             `json:"top"`
	Parts []part            `json:"parts"`
	Notes map[string]string `json:"a>b"`
	Seal  string            `json:"seal"`
}

func TestNestedRowsAreStreamed(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		crates := make([]crate, rapid.IntRange(0, 3).Draw(t, "crates"))
		for i := range crates {
			crates[i] = crate{Label: awkwardText.Draw(t, "label"), Parts: drawParts(t), Notes: rapid.MapOfN(awkwardText, awkwardText, 0, 2).Draw(t, "notes")}
			if parts := crates[i].Parts; len(parts) > 0 {
				crates[i].Top = &parts[0]
			}
		}
		checkStream(t, crates)
		checkStream(t, [][]part{drawParts(t), nil, drawParts(t)})
		checkStream(t, []string{awkwardText.Draw(t, "text")})
	})
}

func streamed[T any](row T, opts ...gcf.Option) string {
	var out bytes.Buffer
	tw := gcf.NewTableWriter[T](&out, "t", opts...)
	if err := cmp.Or(tw.Write(&row), tw.Close()); err != nil {
		return err.Error()
	}
	return strings.TrimSuffix(strings.TrimPrefix(out.String(), "GCF profile=generic\n## t [?]"), "##! summary counts=1\n")
}

func TestTableWriterSelects(t *testing.T) {
	p := part{SKU: 7, Shop: "main"}
	c := crate{Label: "x", Top: &p, Seal: "wax"}
	for _, tt := range [][2]string{
		{streamed(p, gcf.Fields("shop", "sku")), "{sku,shop}\n7|main\n"},
		{streamed(p, gcf.Without("s*", "a note")), "{aisle,price}\n-|~\n"},
		{streamed(p, gcf.Without("t.shop", "a*")), "{sku,price}\n7|~\n"},
		{streamed(p, gcf.Fields("sku", "aisle"), gcf.DropEmpty()), "{sku,aisle}\n7|~\n"},
		{streamed(c, gcf.Fields("label", "seal")), "{label,seal}\nx|wax\n"},
		{streamed(c, gcf.Fields("label", "top.sku")), "\n@0 {}\n  label=x\n  ## top\n    sku=7\n"},
		{streamed(c, gcf.Fields("**.sku")), "\n@0 {}\n  ## top\n    sku=7\n"},
		{streamed(c, gcf.Without("**.s*"), gcf.DropEmpty()), "\n@0 {}\n  label=x\n"},
		{streamed(map[string]int{"a": 1, "b": 2}, gcf.Without("a")), "\n@0 {}\n  b=2\n"},
	} {
		if tt[0] != tt[1] {
			t.Errorf("got %q, want %q", tt[0], tt[1])
		}
	}
	for _, tt := range [][2]string{
		{streamed(p, gcf.Fields("SKU")), "the names at that place are a note, sku,"},
		{streamed(c, gcf.Fields("top.SKU")), "the names at that place are a note, sku,"},
		{streamed(p, gcf.Without("*")), "leave no field"},
		{streamed(c, gcf.MaxOutputSize(20)), "limit_exceeded"},
	} {
		if !strings.Contains(tt[0], tt[1]) {
			t.Errorf("got %q, want %q", tt[0], tt[1])
		}
	}
}

type page struct {
	Tags  []string `json:"tags"`
	Parts []part   `json:"parts"`
	Next  string   `json:"next"`
}

func pageOf(n int) page {
	p := page{Tags: []string{"a"}, Next: "c2"}
	for i := range n {
		p.Parts = append(p.Parts, part{SKU: i, Aisle: new(fmt.Sprint("a", i%2)), Shop: "main"})
	}
	return p
}

func TestGroupByInAWrapper(t *testing.T) {
	const table = "## parts [3]{@sku,aisle,shop=main} group=aisle\naisle=a0 [2]\n0\n2\naisle=a1 [1]\n1\n"
	const whole = "tags[1]: a\nnext=c2\n" + table
	for _, tt := range []struct {
		value any
		opt   gcf.Option
		want  string
	}{
		{pageOf(3), nil, whole},
		{new(pageOf(3)), gcf.Canonical(), whole},
		{pageOf(0), nil, "tags[1]: a\nparts=-\nnext=c2\n"},
		{struct{ Data *page }{}, nil, "Data=-\n"},
		{map[string]any{"data": pageOf(3), "z": 1}, nil, "z=1\n## data\n  " + strings.ReplaceAll(strings.TrimSpace(whole), "\n", "\n  ") + "\n"},
		{pageOf(3), gcf.Fields("parts.sku", "parts.aisle"), strings.Replace(table, ",shop=main", "", 1)},
		{pageOf(3), gcf.Fields("parts.aisle"), "## parts [3]{aisle}\na0\na1\na0\n"},
		{pageOf(3), gcf.Without("parts"), "tags[1]: a\nnext=c2\n"},
	} {
		got, err := gcf.Marshal(tt.value, gcf.GroupBy("aisle"), tt.opt)
		if err == nil {
			_, err = gcf.ToJSON(got)
		}
		if err != nil || string(got) != "GCF profile=generic\n"+tt.want {
			t.Errorf("got %v\n%s\nwant\n%s", err, got, tt.want)
		}
	}
	if got, err := gcf.Marshal(pageOf(3), gcf.GroupBy("aisle"), gcf.References()); string(got) != "GCF profile=dense\ntags=[a]\nnext=c2\n"+table {
		t.Errorf("got %v\n%s", err, got)
	}
}

func TestGroupedPagesAddUp(t *testing.T) {
	const rows, budget = 200, 300
	seen, pages := map[int]bool{}, 0
	for offset := 0; offset < rows; pages++ {
		data, err := gcf.Marshal(pageOf(rows), gcf.GroupBy("aisle"), gcf.Budget(budget, func(b []byte) int { return len(b) }), gcf.Offset(offset))
		var got page
		if err := cmp.Or(err, gcf.Unmarshal(data, &got, gcf.AllowCut())); err != nil || len(data) > budget || len(got.Parts) == 0 || got.Next != "c2" || !bytes.Contains(data, []byte("group=aisle")) {
			t.Fatalf("%v\n%s", err, data)
		}
		for _, p := range got.Parts {
			seen[p.SKU] = true
		}
		offset += len(got.Parts)
	}
	if len(seen) != rows || pages < 2 {
		t.Errorf("%d rows on %d pages", len(seen), pages)
	}
}
