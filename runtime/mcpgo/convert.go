package mcpgo

import (
	"context"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Convert makes every tool of a server, those added later too, answer in GCF where it returns JSON
// and GCF takes fewer tokens. Structured content becomes text, and output schemas are not listed.
// Prose, errors, other content and the tools added with [AddTool] pass through.
//
// Call it once, before the server takes connections. Middleware that was added earlier sees the GCF.
// It panics if an option needs AddTool.
func Convert(s *server.MCPServer, opts ...mcptool.Option) {
	converter, err := reply.NewConverter(opts)
	if err != nil {
		panic("mcpgo.Convert: " + err.Error())
	}
	server.WithToolFilter(func(_ context.Context, tools []mcp.Tool) []mcp.Tool {
		tools = slices.Clone(tools)
		for i := range tools {
			if tool := &tools[i]; converter.For(tool.Name).DropsStructured() {
				tool.OutputSchema, tool.RawOutputSchema = mcp.ToolOutputSchema{}, nil
			}
		}
		return tools
	})(s)
	s.Use(func(next server.ToolHandlerFunc) server.ToolHandlerFunc {
		return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			tool := req.Params.Name
			ctx, adapted := reply.Watch(ctx, tool)
			own, err := next(ctx, req)
			rules := converter.For(tool)
			if err != nil || own == nil || rules == nil || adapted() || own.IsError || own.NeedsInput() {
				return own, err
			}
			return rewrite(ctx, rules, tool, *own), nil
		}
	})
}

// rewrite changes a copy, since a handler may return the same result again.
func rewrite(ctx context.Context, rules *reply.Rules, tool string, result mcp.CallToolResult) *mcp.CallToolResult {
	var texts []string
	for _, content := range result.Content {
		if block, ok := textBlock(content); ok {
			texts = append(texts, block.Text)
		}
	}
	structured := result.StructuredContent
	if len(result.RawStructuredContent) > 0 {
		structured = result.RawStructuredContent
	}
	texts, err := rules.Rewrite(ctx, tool, texts, structured)
	if err != nil {
		return mcp.NewToolResultError(err.Error())
	}
	result.Content = slices.Clone(result.Content)
	for i, content := range result.Content {
		if block, ok := textBlock(content); ok {
			block.Text, texts = texts[0], texts[1:]
			result.Content[i] = block
		}
	}
	for _, text := range texts {
		result.Content = append(result.Content, mcp.NewTextContent(text))
	}
	if rules.DropsStructured() {
		result.StructuredContent, result.RawStructuredContent = nil, nil
	}
	return &result
}

// textBlock returns a copy of a text block, which a handler may give by value or by pointer.
func textBlock(content mcp.Content) (block mcp.TextContent, ok bool) {
	if pointer, ok := content.(*mcp.TextContent); ok && pointer != nil {
		return *pointer, true
	}
	block, ok = content.(mcp.TextContent)
	return block, ok
}
