package mcpgo

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/internal/tests/mcptest"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func TestConvert(t *testing.T) {
	s := server.NewMCPServer("test", "1", server.WithOutputSchemaValidation())
	Convert(s, mcptest.ConvertOptions()...)
	for _, c := range mcptest.Conversions() {
		result := &mcp.CallToolResult{IsError: c.Own.IsError, Content: []mcp.Content{}}
		for _, text := range c.Own.Texts {
			result.Content = append(result.Content, mcp.NewTextContent(text))
		}
		if c.Own.Structured {
			result.StructuredContent = mcptest.Listing
		}
		s.AddTool(mcp.NewTool(c.Tool, mcp.WithRawOutputSchema(json.RawMessage(`{"type":"object"}`))),
			func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return result, nil })
	}
	AddTool(New(s), mcp.NewTool("adapted"), Structured(func(context.Context, mcp.CallToolRequest, any) (any, error) {
		return mcptest.Listing, nil
	}), mcptool.JSON())
	c, err := connect(t.Context(), transport.NewInProcessTransport(s))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	mcptest.CheckConversions(t, c)
}
