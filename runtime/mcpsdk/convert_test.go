package mcpsdk

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/tests/mcptest"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func TestConvert(t *testing.T) {
	server := mcp.NewServer(implementation, nil)
	Convert(server, mcptest.ConvertOptions()...)
	for _, c := range mcptest.Conversions() {
		result := &mcp.CallToolResult{IsError: c.Own.IsError, Content: []mcp.Content{}}
		for _, text := range c.Own.Texts {
			result.Content = append(result.Content, &mcp.TextContent{Text: text})
		}
		if c.Own.Structured {
			result.StructuredContent = mcptest.Listing
		}
		server.AddTool(&mcp.Tool{Name: c.Tool, InputSchema: json.RawMessage(`{"type":"object"}`), OutputSchema: json.RawMessage(`{"type":"object"}`)},
			func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return result, nil })
	}
	AddTool(New(server), &mcp.Tool{Name: "adapted"}, func(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, any, error) {
		return nil, mcptest.Listing, nil
	}, mcptool.JSON())
	mcptest.CheckConversions(t, inMemory(t, server))
}

func TestConvertAddsNoEmptyBlock(t *testing.T) {
	server := mcp.NewServer(implementation, nil)
	Convert(server)
	outputs := map[string]any{"struct": struct{}{}, "nil": map[string]int(nil)}
	for name, output := range outputs {
		tool := &mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`)}
		server.AddTool(tool, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "Done."}}, StructuredContent: output}, nil
		})
	}
	client := inMemory(t, server)
	for name := range outputs {
		got, err := client.Call(t.Context(), name, nil)
		if err != nil || got.Structured || !slices.Equal(got.Texts, []string{"Done."}) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestConvertSendsATypedOutputOnce(t *testing.T) {
	type table struct {
		Rows []int64 `json:"rows"`
	}
	server := mcp.NewServer(implementation, nil)
	Convert(server)
	outputs := map[string]*table{`{"rows":[9007199254740993]}`: {[]int64{9007199254740993}}, "None found.": nil}
	mcp.AddTool(server, &mcp.Tool{Name: "t"}, func(_ context.Context, _ *mcp.CallToolRequest, in map[string]string) (*mcp.CallToolResult, *table, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: in["text"]}}}, outputs[in["text"]], nil
	})
	client := inMemory(t, server)
	for text := range outputs {
		if got := must(client.Call(t.Context(), "t", map[string]any{"text": text})); !slices.Equal(got.Texts, []string{text}) {
			t.Errorf("got %q", got.Texts)
		}
	}
}

func TestConvertKeepsImagesAndMetadata(t *testing.T) {
	server := mcp.NewServer(implementation, nil)
	own := &mcp.CallToolResult{Meta: mcp.Meta{"trace": "a"}, Content: []mcp.Content{
		&mcp.ImageContent{Data: []byte("png"), MIMEType: "image/png"},
		&mcp.TextContent{Text: string(must(json.Marshal(mcptest.Listing))), Meta: mcp.Meta{"block": "b"}},
	}}
	mcp.AddTool(server, &mcp.Tool{Name: "t"}, func(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, any, error) {
		return own, nil, nil
	})
	Convert(server)
	near, far := mcp.NewInMemoryTransports()
	must(server.Connect(t.Context(), far, nil))
	session := must(mcp.NewClient(implementation, nil).Connect(t.Context(), near, nil))
	t.Cleanup(func() { _ = session.Close() })
	got := string(must(json.Marshal(must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: "t"})))))
	for _, want := range []string{`"trace":"a"`, `"block":"b"`, `"image/png"`, `"text":"GCF `} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}

func TestOurErrorsHaveAResultType(t *testing.T) {
	server := mcp.NewServer(implementation, nil)
	Convert(server, mcptool.FieldsArgument())
	mcp.AddTool(server, &mcp.Tool{Name: "t"}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, *mcptest.Table, error) {
		return nil, mcptest.Listing, nil
	})
	client := inMemory(t, server)
	for _, fields := range []any{7, "absent"} {
		got := must(client.CallTool(t.Context(), &mcp.CallToolParams{Name: "t", Arguments: map[string]any{"fields": fields}}))
		if text := string(must(json.Marshal(got))); !got.IsError || !strings.Contains(text, `"resultType":"complete"`) {
			t.Errorf("got %s", text)
		}
	}
}

func TestBudgetCoversErrorsAndResources(t *testing.T) {
	long, budget := strings.Repeat("at handler (server.go:10)\n", 2000), mcptool.DefaultBudget(500, nil)
	server := mcp.NewServer(implementation, nil)
	Convert(server, budget)
	fail := func(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, any, error) {
		return nil, nil, errors.New(long)
	}
	mcp.AddTool(server, &mcp.Tool{Name: "error"}, fail)
	AddTool(New(server, budget), &mcp.Tool{Name: "typed_error"}, fail)
	mcp.AddTool(server, &mcp.Tool{Name: "resource"}, func(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "file:///log", Text: long}}}}, nil, nil
	})
	client := inMemory(t, server)
	for tool, want := range map[string]string{"error": `"isError":true`, "typed_error": `"isError":true`, "resource": "file:///log"} {
		got := string(must(json.Marshal(must(client.CallTool(t.Context(), &mcp.CallToolParams{Name: tool})))))
		if len(got) > 3000 || !strings.Contains(got, want) || !strings.Contains(got, "gcf_read_more") {
			t.Errorf("%s: got %.3000s", tool, got)
		}
	}
}
