package mcpsdk

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func TestPackRootIsAcceptedAsNullAndBehindAReference(t *testing.T) {
	const closed = `{"type":"object","properties":{"n":{"type":"integer"},"inner":{"$ref":"#/$defs/a~1b"}},"additionalProperties":false}`
	server := mcp.NewServer(implementation, nil)
	adapter := New(server, mcptool.Deltas())
	AddTool(adapter, &mcp.Tool{Name: "inferred"}, table[struct{}])
	AddTool(adapter, &mcp.Tool{
		Name:        "referred",
		InputSchema: json.RawMessage(`{"type":"object","$ref":"#/$defs/first","$defs":{"first":{"$ref":"#/$defs/a~1b"},"a/b":` + closed + `}}`),
	}, table[any])
	c := inMemory(t, server)
	for _, tool := range []string{"inferred", "referred"} {
		for _, root := range []any{nil, "sha256:00"} {
			got, err := c.Call(t.Context(), tool, map[string]any{"pack_root": root})
			if err != nil || !strings.HasPrefix(got.Texts[0], "GCF ") {
				t.Errorf("%s with %v: got %+v, %v", tool, root, got, err)
			}
		}
	}
	for _, arguments := range []map[string]any{{"other": 1}, {"inner": map[string]any{"pack_root": ""}}} {
		got, err := c.Call(t.Context(), "referred", arguments)
		if err == nil && !got.IsError {
			t.Errorf("the schema no longer refuses %v", arguments)
		}
	}
}

func addBesideProse[Out any](a *Adapter, name string, out Out) {
	AddTool(a, &mcp.Tool{Name: name}, func(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, Out, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "Done."}}}, out, nil
	})
}

func TestNothingAddsNoBlockToOwnContent(t *testing.T) {
	server := mcp.NewServer(implementation, nil)
	a := New(server)
	addBesideProse(a, "slice", []int(nil))
	addBesideProse(a, "map", map[string]int(nil))
	addBesideProse(a, "struct", struct{}{})
	addBesideProse(a, "pointer", &struct{}{})
	addBesideProse[any](a, "interface", []int(nil))
	addBesideProse(a, "empty", []int{})
	c := inMemory(t, server)
	for tool, blocks := range map[string]int{"slice": 1, "map": 1, "struct": 1, "pointer": 1, "interface": 1, "empty": 2} {
		if got := must(c.Call(t.Context(), tool, nil)); len(got.Texts) != blocks {
			t.Errorf("%s: got %q", tool, got.Texts)
		}
	}
}
