package convert

import (
	"context"
	"encoding/json"
	"testing"

	mcpclient "github.com/mark3labs/mcp-go/client"
	mark3 "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/mcpgo"
	"github.com/gcfgen/gcfgen/runtime/mcpsdk"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// A replayer starts a converted server with a tool for each text, and returns a function that
// calls one through the SDK's client.
type replayer func(t *testing.T, texts map[string]string, opts ...mcptool.Option) (call func(tool string) string)

func replayWithGoSDK(t *testing.T, texts map[string]string, opts ...mcptool.Option) func(string) string {
	self := &mcp.Implementation{Name: "replay"}
	s := mcp.NewServer(self, nil)
	for tool, text := range texts {
		s.AddTool(&mcp.Tool{Name: tool, InputSchema: json.RawMessage(`{"type":"object"}`)},
			func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil
			})
	}
	mcpsdk.Convert(s, opts...)
	near, far := mcp.NewInMemoryTransports()
	_, err := s.Connect(t.Context(), far, nil)
	must(t, err)
	session, err := mcp.NewClient(self, nil).Connect(t.Context(), near, nil)
	must(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return func(tool string) string {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool})
		must(t, err)
		if result.IsError || len(result.Content) != 1 {
			t.Fatalf("%s: got %+v, want one block", tool, result)
		}
		return result.Content[0].(*mcp.TextContent).Text
	}
}

func replayWithMCPGo(t *testing.T, texts map[string]string, opts ...mcptool.Option) func(string) string {
	s := server.NewMCPServer("replay", "1")
	for tool, text := range texts {
		s.AddTool(mark3.NewTool(tool), func(context.Context, mark3.CallToolRequest) (*mark3.CallToolResult, error) {
			return mark3.NewToolResultText(text), nil
		})
	}
	mcpgo.Convert(s, opts...)
	client, err := mcpclient.NewInProcessClient(s)
	must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	must(t, client.Start(t.Context()))
	_, err = client.Initialize(t.Context(), mark3.InitializeRequest{Params: mark3.InitializeParams{ClientInfo: mark3.Implementation{Name: "replay", Version: "1"}}})
	must(t, err)
	return func(tool string) string {
		result, err := client.CallTool(t.Context(), mark3.CallToolRequest{Params: mark3.CallToolParams{Name: tool}})
		must(t, err)
		if result.IsError || len(result.Content) != 1 {
			t.Fatalf("%s: got %+v, want one block", tool, result)
		}
		return result.Content[0].(mark3.TextContent).Text
	}
}
