package fit_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
)

// Without words nothing is left to chance.
func TestUsualSyntaxIsCountedExactly(t *testing.T) {
	for _, text := range []string{
		"", "1", "123", "1234", "1234567", "-1.50", "1 2", "1  2", "a b", "a     b", "1\n\n2",
		`{"a":1,"b":"c"}`, `[{"a":"b"},{"a":1}]`, `{"a":"","b":{"c":["d"]}}`, "[[1,2],[3,4]]",
		"{\n  \"a\": [\n    1,\n    \"b\"\n  ],\n  \"c\": {}\n}\n", "\t\t1\n",
		"## a [2]\n@0 1|^|~\n    @1 2|\"\"|3\n", "a=\"1\"\n  ## b\n", "1" + strings.Repeat("-", 16),
	} {
		want, err := o200k.Count(text)
		if got := fit.Estimate(text); err != nil || got != want {
			t.Errorf("%q: got %d, want %d, %v", text, got, want, err)
		}
	}
}

func TestHighIsNeverBelowTokens(t *testing.T) {
	syntax := rapid.StringOf(rapid.RuneFrom([]rune("\"{}[]:,|=-#\\ \t\naZq1é語🚀")))
	texts := rapid.OneOf(syntax, rapid.String(), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }))
	testenv.Check(t, func(t *rapid.T) {
		text := texts.Draw(t, "text")
		if likely, high := fit.Estimate(text), fit.HighEstimate([]byte(text)); likely > high || (likely > 0) != (text != "") {
			t.Fatalf("Tokens is %d and High is %d", likely, high)
		}
	})
}

var sample = strings.Repeat(`{"id":4711,"html_url":"https://example.com/a/b","title":"Größe of the nodeSelector"},`, 1000)

func TestNothingIsAllocated(t *testing.T) {
	data := []byte(sample)
	if n := testing.AllocsPerRun(2, func() { fit.Estimate(sample); fit.HighEstimate(data) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkTokens(b *testing.B) {
	b.SetBytes(int64(len(sample)))
	for b.Loop() {
		fit.Estimate(sample)
	}
}
