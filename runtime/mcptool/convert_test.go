package mcptool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// users returns a JSON list whose first ID is the given text.
func users(firstID string) string {
	rows := []string{`{"id":` + firstID + `,"name":"ada","secret":"hush"}`}
	for i := range 40 {
		rows = append(rows, fmt.Sprintf(`{"id":%d,"name":"user %d","secret":"hush%d"}`, i, i, i))
	}
	return "[" + strings.Join(rows, ",") + "]"
}

const beyondInt64 = "25000000000000000000"

func TestConvertLeavesOtherTextAlone(t *testing.T) {
	for _, text := range []string{"", "Done.", "42", `"a"`, "[1] see the docs", `{"ok":true}`, `{"a":1,"a":2}`, users("1") + " and so on"} {
		if got, err := mcptool.ConvertText(t.Context(), "t", text); err != nil || got != text {
			t.Errorf("%.40s: got %.60s, %v", text, got, err)
		}
	}
}

func TestConvertHeedsOptionsByTool(t *testing.T) {
	opts := []mcptool.Option{
		mcptool.Skip("skipped"),
		mcptool.ForTool("switched", mcptool.JSON()),
		mcptool.ForTool("narrow", mcptool.Encoding(gcf.Without("secret"))),
		mcptool.ForTool("narrow", mcptool.Encoding(gcf.Without("name"))),
	}
	for tool, want := range map[string]string{"skipped": users("1"), "switched": users("1"), "narrow": "[41]{id}", "other": "[41]{id,name,secret}"} {
		if got, err := mcptool.ConvertText(t.Context(), tool, users("1"), opts...); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s: got %.80s, %v", tool, got, err)
		}
	}
}

func TestConvertReducesEveryForm(t *testing.T) {
	count := func(text []byte) int { return len(text) }
	reduce := mcptool.Encoding(gcf.Without("**.secret"), gcf.Budget(300, count))
	for _, text := range []string{users("1"), "\ufeff" + users("1"), users(beyondInt64), `{"id":1,"secret":"hush"}`} {
		for _, format := range []mcptool.Option{nil, mcptool.JSON()} {
			got, err := mcptool.ConvertText(t.Context(), "t", text, reduce, format)
			if err != nil || len(got) > 300 || strings.Contains(got, "hush") || !strings.Contains(got, "id") || format != nil && !json.Valid([]byte(got)) {
				t.Errorf("%.40s: got %s, %v", text, got, err)
			}
		}
	}
}

func TestConvertRefuses(t *testing.T) {
	for want, opts := range map[string][]mcptool.Option{
		"sees one text":             {mcptool.Deltas()},
		"or pages":                  {mcptool.DefaultBudget(500, nil)},
		`tool "a": mcptool.Session`: {mcptool.ForTool("a", mcptool.Session())},
		"name tools":                {mcptool.ForTool("a", mcptool.Skip("b"))},
		"use one or the other":      {mcptool.KeepStructured(), mcptool.Encoding(gcf.DropEmpty())},
		"id, name, secret":          {mcptool.Encoding(gcf.Fields("title"))},
	} {
		if got, err := mcptool.ConvertText(t.Context(), "t", users("1"), opts...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %.40s, %v; want an error with %s", got, err, want)
		}
	}
}

func TestConvertedResponsesKeepTheirValueAndCostNoMore(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "responses"), "*", "*.json"))
	converted := 0
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var before, after int
		got, err := mcptool.ConvertText(t.Context(), "t", string(data), mcptool.OnConvert(func(_ context.Context, _ string, b, a int) { before, after = b, a }))
		if err != nil || before != gcf.EstimateTokens(data) || after != gcf.EstimateTokens([]byte(got)) || after > before {
			t.Fatalf("%s: from %d tokens to %d, %v", file, before, after, err)
		}
		if got == string(data) {
			continue
		}
		converted++
		var sent, own any
		back := []byte(got)
		if strings.HasPrefix(got, "GCF ") {
			back, err = gcf.ToJSON(back)
		}
		if err != nil || json.Unmarshal(back, &sent) != nil || json.Unmarshal(data, &own) != nil || !reflect.DeepEqual(sent, own) {
			t.Errorf("%s has another value: %v", file, err)
		}
	}
	if converted == 0 {
		t.Error("nothing was converted")
	}
}
