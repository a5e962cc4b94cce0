package mcptest

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

func listing(s *scene) {
	r := s.connect("")
	defer r.close()
	listed, err := r.client.List(s.ctx)
	s.must(err)
	var tools []struct {
		Name        string
		InputSchema struct {
			Properties map[string]json.RawMessage
			Required   []string
		}
		OutputSchema json.RawMessage
	}
	s.convert(listed, &tools)
	var withRoot []string
	for _, tool := range tools {
		s.equal(tool.Name+": output schema", string(tool.OutputSchema), "")
		s.equal(tool.Name+": required arguments", len(tool.InputSchema.Required), 0)
		s.has(string(tool.InputSchema.Properties["n"]), "integer")
		if tool.InputSchema.Properties["pack_root"] != nil {
			withRoot = append(withRoot, tool.Name)
		}
	}
	slices.Sort(withRoot)
	s.equal("tools with pack_root", withRoot, []string{"drift_deltas", "other_refs", "refs", "stacked"})
}

func results(s *scene) {
	r := s.connect("")
	defer r.close()
	a := Args{N: 3}
	text := r.text("table", a, "")
	var got Table
	s.must(gcf.Unmarshal([]byte(text), &got))
	s.equal("table", &got, TableOf(a))

	plain, err := json.Marshal(TableOf(a))
	s.must(err)
	s.equal("a tool that opts out", r.text("table_json", a, ""), string(plain))

	s.has(r.failure("table", Args{Act: "fail"}), "no such package")
	for act, want := range map[string]Result{
		"own error":    {Texts: []string{"try again"}, IsError: true},
		"own content":  {Texts: []string{"just this"}, Structured: true},
		"more content": {Texts: []string{text, "a remark"}},
		"nil":          {Texts: []string{"GCF profile=dense\nrows=-\n"}},
	} {
		s.equal(act, r.call("table", Args{N: 3, Act: act}, ""), want)
	}
	s.equal("no output", r.call("value", Args{}, ""), Result{})

	result, err := r.client.Call(s.ctx, "table", map[string]any{"n": "three"})
	s.must(err)
	s.equal("an argument of the wrong type is an error", result.IsError, true)
}

func layouts(s *scene) {
	r := s.connect("")
	defer r.close()
	seen := map[string]bool{}
	for tool, layout := range map[string]gcf.Option{"value": gcf.Dense(), "compact": gcf.Compact(), "canonical": gcf.Canonical(), "references": gcf.References()} {
		want, err := gcf.Marshal(nested(), layout)
		s.must(err)
		s.equal(tool, r.text(tool, Args{Act: "nested"}, ""), string(want))
		seen[string(want)] = true
	}
	s.equal("different payloads", len(seen), 4)
}

func fallbacks(s *scene) {
	r := s.connect("")
	defer r.close()
	s.equal("a small value", r.text("value", Args{Act: "tiny"}, ""), "GCF profile=dense\nn=1\n")
	s.equal("only when smaller", r.text("smaller", Args{Act: "tiny"}, ""), `{"n":1}`)
	s.equal("a hidden field", r.text("smaller", Args{Act: "tiny, hidden"}, ""), `[{"count":1}]`)
	s.has(r.text("value", Args{Act: "huge"}, ""), "n=18446744073709551615")
	s.equal("errors so far", r.state().EncodeErrors, 0)

	s.equal("fallback", r.text("compact", Args{Act: "huge"}, ""), `{"n":18446744073709551615}`)
	s.equal("fallback with a hidden field", r.text("compact", Args{Act: "huge, hidden"}, ""), `{"deep":[{"count":18446744073709551615}]}`)
	s.has(r.failure("value", Args{Act: "nan"}), "NaN")
	s.equal("errors", r.state().EncodeErrors, 3)
}

func budget(s *scene) {
	r := s.connect("")
	defer r.close()
	a := Args{N: 20, Budget: 80}
	sent := 0
	for range 2 {
		text := r.text("context", a, "")
		var got graph.Payload
		s.must(r.receiver.Unmarshal([]byte(text), &got))
		s.equal("budget", got.Budget, a.Budget)
		s.equal("tokens", got.Tokens, countWords([]byte(text)))
		n := len(got.Symbols)
		if got.Tokens > a.Budget || n == 0 || n == a.N {
			s.Fatalf("the budget was not applied:\n%s", text)
		}
		s.equal("symbols", got.Symbols, graphOf(a).Symbols[:n])
		s.equal("bare references", strings.Count(text, "previously transmitted"), sent)
		sent = n
	}
	// What was cut has not been sent.
	r.graph(Args{N: a.N}, sent)
	s.has(r.failure("context", Args{N: a.N, Budget: 1}), "too small")

	cut := r.text("table_cut", Args{N: 200, Budget: 150}, "")
	s.has(cut, " of 200 rows; for the others")
	s.equal("within the budget", gcf.EstimateTokens([]byte(cut)) <= 150, true)
}
