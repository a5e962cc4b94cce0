package tokens

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-github/v93/github"
	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// TestDeltaOfOneLabel labels each issue in turn, and logs under -v the figures in docs/deltas.md.
func TestDeltaOfOneLabel(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(testenv.Shared(t, "responses"), "github", "issues.json"))
	must(t, err)
	var issues []*github.Issue
	must(t, json.Unmarshal(text, &issues))
	o200k := codec.NewO200kBase()
	for name, layout := range map[string]gcf.Option{"canonical": gcf.Canonical(), "Compact": gcf.Compact(), "References": gcf.References()} {
		producer := delta.NewProducer[[]*github.Issue](delta.Key("id"), layout)
		full, err := producer.Respond(issues, "")
		must(t, err)
		fullTokens, err := o200k.Count(string(full))
		must(t, err)
		var counts []int
		for i, issue := range issues {
			consumer := delta.NewConsumer[[]*github.Issue]()
			_, err := consumer.Apply(full)
			must(t, err)
			next := slices.Clone(issues)
			next[i] = new(*issue)
			next[i].Labels = append([]*github.Label{{Name: "needs review", Color: "fbca04"}}, issue.Labels[min(1, len(issue.Labels)):]...)
			reply, err := producer.Respond(next, consumer.Root())
			must(t, err)
			held, err := consumer.Apply(reply)
			must(t, err)
			got, _ := json.Marshal(held)
			if want, _ := json.Marshal(next); !bytes.Equal(got, want) {
				t.Errorf("%s: the consumer has another value after\n%s", name, reply)
			}
			n, err := o200k.Count(string(reply))
			must(t, err)
			if 10*n >= fullTokens {
				t.Errorf("%s: the delta of issue %d takes %d tokens, and the full payload %d", name, i, n, fullTokens)
			}
			counts = append(counts, n)
		}
		slices.Sort(counts)
		t.Logf("%s: %d issues take %d tokens, and a delta %d in the median and %d at most", name, len(issues), fullTokens, counts[len(counts)/2], slices.Max(counts))
	}
}
