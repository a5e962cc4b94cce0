package mcpwire_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// annotated has its lists behind an embedded pointer, and fields that only JSON sends.
type annotated struct {
	Root string `json:"root,omitempty" gcf:",pack_root"`
	*lists
}

type lists struct {
	Symbols []*annotatedSymbol `json:"s" gcf:",symbols"`
	Edges   []link             `json:"e" gcf:",edges"`
}

type annotatedSymbol struct {
	Name       string  `json:"n" gcf:",qname"`
	Kind       string  `json:"k,omitempty" gcf:",kind"`
	Score      float64 `json:"s" gcf:",score"`
	Provenance string  `json:"p,omitempty" gcf:",provenance"`
	Distance   int     `json:"d,omitempty" gcf:",distance"`
	Note       string  `json:"note,omitempty" gcf:"-"`
}

type link struct {
	From string `json:"f" gcf:",source"`
	To   string `json:"t" gcf:",target"`
	Type string `json:"y,omitempty" gcf:",type"`
}

// within returns the text, or the error, for a budget that is counted in bytes.
func within[Out any](t *testing.T, out Out, budget int, opts ...mcptool.Option) string {
	t.Helper()
	bytes := mcptool.Budget(func(n int) int { return n }, func(text []byte) int { return len(text) })
	text, err := send(t, newTool[Out](t, mcpwire.NewServer(opts), bytes), mcpwire.Request{}, budget, out)
	if err != nil {
		return err.Error()
	}
	return text
}

func TestJSONKeepsToTheBudget(t *testing.T) {
	g := annotated{"r", &lists{
		Symbols: []*annotatedSymbol{{Name: "far", Score: 1, Distance: 1, Note: strings.Repeat("long ", 30)}, {Name: "low", Score: 0.125}, {Name: "best one", Score: 0.5, Note: "x"}},
		Edges:   []link{{From: "far", To: "low"}, {From: "low", To: "best one"}, {From: "low", To: "elsewhere"}},
	}}
	whole, err := json.Marshal(g)
	if err != nil {
		t.Fatal(err)
	}
	cut := func(n int, rest string) string {
		return fmt.Sprintf(`{"_cut":"Cut to fit: the graph has %d of 3 symbols; for the others, make a narrower request if this tool allows one.",%s}`, n, rest)
	}
	steps := []string{
		"the tool has run, but its result cannot be sent: the budget of 130 tokens is too small for any of the result",
		cut(0, `"s":[],"e":[]`),
		cut(1, `"s":[{"n":"best one","s":0.5,"note":"x"}],"e":[]`),
		cut(2, `"s":[{"n":"low","s":0.125},{"n":"best one","s":0.5,"note":"x"}],"e":[{"f":"low","t":"best one"}]`),
		string(whole),
	}
	for i := 1; i < len(steps); i++ {
		for budget, want := range map[int]string{len(steps[i]): steps[i], len(steps[i]) - 1: steps[i-1], 0: string(whole)} {
			if got, byPointer := within(t, g, budget, mcptool.JSON()), within(t, &g, budget, mcptool.JSON()); got != want || byPointer != want {
				t.Errorf("budget %d:\n got %s\n and %s\nwant %s", budget, got, byPointer, want)
			}
		}
	}
	if got := within(t, annotated{}, 10, mcptool.JSON()); got != "{}" {
		t.Errorf("without lists: got %s", got)
	}
}

func TestFallbackKeepsToTheBudget(t *testing.T) {
	var g graph.Payload
	for i := range 50 {
		g.Symbols = append(g.Symbols, graph.Symbol{QualifiedName: fmt.Sprint("no graph has a space ", i)})
	}
	if got := within(t, g, 500); len(got) > 500 || !strings.Contains(got, `"qualifiedName":"no graph has a space 0"`) {
		t.Errorf("got %s", got)
	}
}

func FuzzAnyTextKeepsItsValue(f *testing.F) {
	for _, seed := range []string{`{"a\\": [1, "\\\" ]"], "b" : {}}`, "[\n 1,\n 2\n]", `["`, `{"a":1 2}`, `[{"a":1,"a":2}]`, "[1]]", `{"_cut":"x"}`, `":`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := convert(t, mcpwire.Request{Added: mcpwire.Added{Format: "json"}}, texts(text)).Content[0]
		var want bytes.Buffer
		if got != text && (json.Compact(&want, []byte(strings.TrimPrefix(text, "\ufeff"))) != nil || got != want.String()) {
			t.Errorf("got %s", got)
		}
		// Several of it are over the budget, and must be paged without a fault.
		c, long := newConverted(t, mcptool.Encoding(gcf.Without("b"))), "["+strings.Repeat(text+",", 2000/(len(text)+1))+text+"]"
		if !json.Valid([]byte(long)) {
			c = newConverted(t) // a selection would refuse it
		}
		if len(text) < 300 && !strings.Contains(text, "handle") && strings.Count(text, "[")+strings.Count(text, "{") < 100 {
			c.follow(strings.Join(c.call(long), ""))
		}
	})
}
