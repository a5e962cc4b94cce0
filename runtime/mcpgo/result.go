package mcpgo

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
)

// rewrite returns what is sent for a result. It changes a copy, since a handler may return the same one again.
func rewrite(ctx context.Context, rules *mcpwire.Rules, request mcpwire.Request, result mcp.CallToolResult, out *mcpwire.Output) *mcp.CallToolResult {
	own := mcpwire.Result[mcp.Content]{Content: result.Content, Structured: result.StructuredContent, Meta: result.Meta, IsError: result.IsError, Output: out}
	if len(result.RawStructuredContent) > 0 {
		own.Structured = result.RawStructuredContent
	}
	sent, err := mcpwire.Blocks[mcp.Content](swapText).Reply(ctx, rules, request, own)
	if err != nil {
		return mcp.NewToolResultError(err.Error())
	}
	result.Content, result.StructuredContent, result.RawStructuredContent = sent.Content, sent.Structured, nil
	return &result
}

// swapText is an mcpwire.Blocks.
func swapText(content mcp.Content, text string) (_ mcp.Content, old string) {
	if block, ok := as[mcp.EmbeddedResource](content); ok {
		resource, _ := as[mcp.TextResourceContents](block.Resource)
		old, resource.Text = resource.Text, text
		block.Resource = resource
		return block, old
	}
	block, _ := as[mcp.TextContent](content)
	old, block.Type, block.Text = block.Text, mcp.ContentTypeText, text
	return block, old
}

// as returns a copy of a T, which a handler may give by value or by pointer.
func as[T any](v any) (_ T, ok bool) {
	if pointer, ok := v.(*T); ok && pointer != nil {
		return *pointer, true
	}
	value, ok := v.(T)
	return value, ok
}
