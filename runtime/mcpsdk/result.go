package mcpsdk

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
)

// rewrite returns what is sent for a result. It changes a copy, since a handler may return the same one again.
func rewrite(ctx context.Context, rules *mcpwire.Rules, request mcpwire.Request, result mcp.CallToolResult, out *mcpwire.Output) *mcp.CallToolResult {
	own := mcpwire.Result[mcp.Content]{Content: result.Content, Structured: result.StructuredContent, Meta: result.Meta, IsError: result.IsError, Output: out}
	sent, err := blocks.Reply(ctx, rules, request, own)
	if err != nil {
		return toolError(err)
	}
	result.Content, result.StructuredContent = sent.Content, sent.Structured
	return &result
}

var blocks = mcpwire.Blocks[mcp.Content]{
	Text: func(content mcp.Content) (string, bool) {
		if block, ok := content.(*mcp.EmbeddedResource); ok && block != nil && block.Resource != nil {
			return block.Resource.Text, block.Resource.Text != ""
		}
		if block, ok := content.(*mcp.TextContent); ok && block != nil {
			return block.Text, true
		}
		return "", false
	},
	WithText: func(content mcp.Content, text string) mcp.Content {
		switch own := content.(type) {
		case *mcp.EmbeddedResource:
			block, resource := *own, *own.Resource
			block.Resource, resource.Text = &resource, text
			return &block
		case *mcp.TextContent:
			block := *own
			block.Text = text
			return &block
		}
		return &mcp.TextContent{Text: text}
	},
}

// toolError returns a result that is fit for middleware to send. The SDK gives the type that protocol
// 2026-07-28 requires only to the result of a handler, and decoding is the one way to set it.
func toolError(err error) *mcp.CallToolResult {
	result := new(mcp.CallToolResult)
	_ = json.Unmarshal([]byte(`{"resultType":"complete"}`), result) // a constant
	result.SetError(err)
	return result
}

func asksForInput(result *mcp.CallToolResult) bool {
	return result.InputRequests != nil || result.RequestState != ""
}
