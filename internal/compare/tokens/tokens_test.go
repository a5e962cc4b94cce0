package tokens

import (
	"encoding/xml"
	"os"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/internal/tests/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newCounter(t *testing.T) *Counter {
	t.Helper()
	testenv.NPM(t, "@toon-format/toon")
	c, err := NewCounter()
	must(t, err)
	t.Cleanup(func() { must(t, c.Close()) })
	return c
}

func TestEachFormatCountsItsOwnText(t *testing.T) {
	c := newCounter(t)
	type row struct {
		ID   int    `json:"id"`
		Code string `json:"code"`
	}
	got, err := c.count([]row{{1, "a<b&&c"}, {2, "d"}})
	must(t, err)
	var want Counts
	for n, text := range map[*int]string{
		&want.JSON:     `[{"id":1,"code":"a<b&&c"},{"id":2,"code":"d"}]`,
		&want.Indented: "[\n  {\n    \"id\": 1,\n    \"code\": \"a<b&&c\"\n  },\n  {\n    \"id\": 2,\n    \"code\": \"d\"\n  }\n]",
		&want.TOON:     "[2]{id,code}:\n  1,a<b&&c\n  2,d",
		&want.GCF:      "GCF profile=generic\n## [2]{id,code}\n1|a<b&&c\n2|d\n",
	} {
		must(t, c.tokens(n, []byte(text)))
	}
	want.Generic = want.GCF
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestDriftIsAsDocumented(t *testing.T) {
	answers := Drift{Replaced: 250}.answers()
	seen := map[workload.Node]bool{}
	for i, g := range answers {
		for _, s := range g.Symbols {
			seen[s] = true
		}
		if len(g.Symbols) != 500 || len(g.Edges) != 200 || len(seen) != 500+250*i {
			t.Errorf("call %d: %d symbols, %d edges, %d seen so far", i+1, len(g.Symbols), len(g.Edges), len(seen))
		}
	}
	if len(answers) != 10 {
		t.Errorf("%d calls", len(answers))
	}
	if sameGraph(answers[0], answers[1]) == nil {
		t.Error("sameGraph took two answers for one")
	}
}

// The whole report takes too long for a test, so this samples it.
func TestDocsAreCurrent(t *testing.T) {
	c := newCounter(t)
	turns, err := converse(c, Drift{Replaced: 50}.answers()[:2])
	must(t, err)
	small, err := c.count(workload.All()[1].Payloads()[0])
	must(t, err)
	r := Report{Workloads: []Row{{Name: workload.All()[1].Name, Counts: small}}, Conversations: []Conversation{{Turns: turns}}}

	docs, err := os.ReadFile("../../../docs/tokens.md")
	must(t, err)
	for _, start := range []string{"\n| small |", "\n| 1 |", "\n| 2 |"} {
		_, rest, found := strings.Cut(r.Markdown(), start)
		rest, _, _ = strings.Cut(rest, "\n")
		if !found || !strings.Contains(string(docs), start+rest) {
			t.Errorf("docs/tokens.md lacks this row; update it from \"go run ./cmd/tokens\":%s%s", start, rest)
		}
	}

	svg, err := r.Chart()
	must(t, err)
	must(t, xml.Unmarshal(svg, new(struct{})))
	if want := "JSON: " + figure(turns[0].JSON+turns[1].JSON); !strings.Contains(string(svg), want) {
		t.Errorf("the chart lacks %q", want)
	}
}
