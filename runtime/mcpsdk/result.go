package mcpsdk

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
)

// rewrite returns what is sent for a result. It changes a copy, since a handler may return the same one again.
func rewrite(ctx context.Context, rules *mcpwire.Rules, request mcpwire.Request, result mcp.CallToolResult, out *mcpwire.Output) *mcp.CallToolResult {
	own := mcpwire.Result[mcp.Content]{Content: result.Content, Structured: result.StructuredContent, Meta: result.Meta, IsError: result.IsError, Output: out}
	sent, err := mcpwire.Blocks[mcp.Content](swapText).Reply(ctx, rules, request, own)
	if err != nil {
		return toolError(err)
	}
	result.Content, result.StructuredContent = sent.Content, sent.Structured
	return &result
}

// swapText is an mcpwire.Blocks.
func swapText(content mcp.Content, text string) (_ mcp.Content, old string) {
	if own, ok := content.(*mcp.EmbeddedResource); ok && own != nil && own.Resource != nil {
		block, resource := *own, *own.Resource
		block.Resource, resource.Text = &resource, text
		return &block, own.Resource.Text
	}
	own, _ := content.(*mcp.TextContent)
	block := *cmp.Or(own, new(mcp.TextContent))
	old, block.Text = block.Text, text
	return &block, old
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
