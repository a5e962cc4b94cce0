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
	sent, err := blocks.Reply(ctx, rules, request, own)
	if err != nil {
		return mcp.NewToolResultError(err.Error())
	}
	result.Content, result.StructuredContent, result.RawStructuredContent = sent.Content, sent.Structured, nil
	return &result
}

var blocks = mcpwire.Blocks[mcp.Content]{
	Text: func(content mcp.Content) (string, bool) {
		embedded, _ := as[mcp.EmbeddedResource](content)
		if resource, ok := as[mcp.TextResourceContents](embedded.Resource); ok {
			return resource.Text, true
		}
		block, ok := as[mcp.TextContent](content)
		return block.Text, ok
	},
	WithText: func(content mcp.Content, text string) mcp.Content {
		if block, ok := as[mcp.EmbeddedResource](content); ok {
			resource, _ := as[mcp.TextResourceContents](block.Resource)
			resource.Text = text
			block.Resource = resource
			return block
		}
		block, _ := as[mcp.TextContent](content)
		block.Type, block.Text = mcp.ContentTypeText, text
		return block
	},
}

// as returns a copy of a T, which a handler may give by value or by pointer.
func as[T any](v any) (_ T, ok bool) {
	if pointer, ok := v.(*T); ok && pointer != nil {
		return *pointer, true
	}
	value, ok := v.(T)
	return value, ok
}
