package graph_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// The runtime spells out the members of a Payload for targets that have no graph tags.
func TestGraphWithoutTagsReadsAsPayload(t *testing.T) {
	p := graph.Payload{
		Tool: "callers", Budget: 500, Tokens: 40, PackRoot: "sha256:00",
		Symbols: []graph.Symbol{{QualifiedName: "a", Kind: "function", Score: 0.5, Provenance: "lsp", Distance: 1}},
		Edges:   []graph.Edge{{Source: "a", Target: "a", Type: "calls", Status: "added"}},
	}
	data, err := gcf.Marshal(p)
	if err != nil {
		t.Fatal(err)
	}
	got, err := gcf.ToJSON(data)
	if err != nil {
		t.Fatal(err)
	}
	want, err := json.Marshal(p)
	if err != nil || !bytes.Equal(bytes.TrimSpace(got), want) {
		t.Errorf("got %s, want %s (%v)", got, want, err)
	}
}
