package mcpwire_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func TestSmallerMeansFewerTokens(t *testing.T) {
	// JSON has "a":"1", in four tokens and eight bytes. GCF has a="1" and a line feed, in as many tokens
	// and six bytes, and a header besides.
	value := map[string]string{}
	for c := 'a'; c <= 'z'; c++ {
		value[string(c)] = "1"
	}
	asJSON, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	asGCF, err := gcf.Marshal(value, gcf.Dense())
	if err != nil || len(asGCF) >= len(asJSON) {
		t.Fatalf("the GCF should have fewer bytes than %s: %s, %v", asJSON, asGCF, err)
	}
	for want, opt := range map[string]mcptool.Option{
		string(asJSON): mcptool.OnlyWhenSmaller(),
		string(asGCF):  mcptool.OnlyWhenSmallerBy(func(text []byte) int { return len(text) }),
	} {
		wantText(t, newTool[map[string]string](t, mcpwire.NewServer(nil), opt), mcpwire.Request{}, value, want, true)
	}
}

func TestLayoutsLeaveFlatKeyedSetsAlone(t *testing.T) {
	type row struct {
		ID         int `gcf:",key"`
		Link, Same string
		Note       string `json:",omitempty"`
	}
	type set struct{ Rows []row }
	var value set
	for i := range 20 {
		value.Rows = append(value.Rows, row{ID: i, Link: fmt.Sprint("https://example.com/api/v3/repositories/12345/issues/", i)})
	}
	value.Rows[3].Note = "the only one"
	want, err := delta.NewProducer[set]().Respond(value, "")
	if err != nil {
		t.Fatal(err)
	}
	for _, layout := range []mcptool.Option{nil, mcptool.Canonical(), mcptool.Encoding(gcf.References())} {
		s := mcpwire.NewServer([]mcptool.Option{layout})
		wantText(t, newTool[set](t, s, mcptool.Deltas()), from(s, 1), value, string(want), true)
	}
}
