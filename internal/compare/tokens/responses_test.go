package tokens

import (
	"os"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
)

func TestPublicResponses(t *testing.T) {
	files, err := newCounter(t).Responses(testenv.Shared(t, "responses"))
	must(t, err)
	atMost := func(what string, tokens, baseline int, limit float64) {
		t.Helper()
		if got := ratio(tokens, baseline); got > limit {
			t.Errorf("%s: %s; want at most %s", what, change(got), change(limit))
		}
	}
	all := sum("All", files)
	atMost("Compact against JSON", all.Compact, all.JSON, 1.045)
	atMost("Dense against JSON", all.Dense, all.JSON, 0.82)
	atMost("References against JSON", all.References, all.JSON, 0.58)
	for _, f := range files {
		atMost(f.Name+": Compact against canonical", f.Compact, f.Canonical, 1.01)
		atMost(f.Name+": Dense and References against JSON and 10 tokens", max(f.Dense, f.References), f.JSON+10, 1)
	}

	docs, err := os.ReadFile("../../../docs/tokens.md")
	must(t, err)
	_, rest, found := strings.Cut(files.Markdown(), "\n| All |")
	rest, _, _ = strings.Cut(rest, "\n")
	if !found || !strings.Contains(string(docs), rest) {
		t.Errorf("docs/tokens.md lacks these totals; update it from \"go run ./cmd/tokens\":%s", rest)
	}
}

func TestJSONPaysForNoSpaceOrNeedlessEscape(t *testing.T) {
	got, err := respell([]byte(`{ "b": "\u00e9\/\u003c \"\\", "a": [1.50, 9007199254740993] }`))
	must(t, err)
	if want := `{"b":"é/< \"\\","a":[1.50,9007199254740993]}`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestResponsesAreSummedBySource(t *testing.T) {
	files := Responses{
		{"a/x.json", 1, 100, 110, 120, 105, 100, 104},
		{"a/y.json", 1, 300, 290, 280, 255, 240, 196},
		{"b/z.json", 1, 100, 100, 100, 90, 60, 50},
	}
	got := files.Markdown()
	for _, want := range []string{
		"| All | 3 | 500 | +0.0% | +0.0% | -10.0% | -20.0% | -30.0% |\n| b | 1 |",
		"| a | 2 | 400 | +0.0% | +0.0% | -10.0% | -15.0% | -25.0% |",
		"| The median | +0.0% | +0.0% | -10.0% | -20.0% | -34.7% |",
		"| Larger than JSON | 1 | 1 | 1 | 0 | 1 |",
		"--:|\n| a/x.json | 100 | +10.0% | +20.0% | +5.0% | +0.0% | +4.0% |\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("the report lacks %q:\n%s", want, got)
		}
	}
}
