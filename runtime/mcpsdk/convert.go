package mcpsdk

import (
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Convert makes every tool of a server, those added later too, answer in GCF where it returns JSON
// and GCF takes fewer tokens. Structured content becomes text, and output schemas are not listed.
// Prose, errors, other content and the tools added with [AddTool] pass through.
//
// Call it once, before the server takes connections. It panics if an option needs AddTool.
func Convert(server *mcp.Server, opts ...mcptool.Option) {
	converter, err := reply.NewConverter(opts)
	if err != nil {
		panic("mcpsdk.Convert: " + err.Error())
	}
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			call, isCall := req.(*mcp.CallToolRequest)
			if !isCall || call.Params == nil {
				result, err := next(ctx, method, req)
				if list, ok := result.(*mcp.ListToolsResult); ok && list != nil {
					result = withoutSchemas(converter, *list)
				}
				return result, err
			}
			tool := call.Params.Name
			ctx, adapted := reply.Watch(ctx, tool)
			result, err := next(ctx, method, req)
			own, _ := result.(*mcp.CallToolResult)
			rules := converter.For(tool)
			if err != nil || own == nil || rules == nil || adapted() || isNoAnswer(own) {
				return result, err
			}
			return rewrite(ctx, rules, tool, *own), nil
		}
	})
}

// isNoAnswer reports whether a result is an error or asks for input.
func isNoAnswer(result *mcp.CallToolResult) bool {
	return result.IsError || result.InputRequests != nil || result.RequestState != ""
}

func withoutSchemas(converter *reply.Converter, list mcp.ListToolsResult) *mcp.ListToolsResult {
	list.Tools = slices.Clone(list.Tools)
	for i, tool := range list.Tools {
		if converter.For(tool.Name).DropsStructured() {
			listed := *tool
			listed.OutputSchema, list.Tools[i] = nil, &listed
		}
	}
	return &list
}

// rewrite changes a copy, since a handler may return the same result again.
func rewrite(ctx context.Context, rules *reply.Rules, tool string, result mcp.CallToolResult) *mcp.CallToolResult {
	var texts []string
	for _, content := range result.Content {
		if block, ok := content.(*mcp.TextContent); ok {
			texts = append(texts, block.Text)
		}
	}
	texts, err := rules.Rewrite(ctx, tool, texts, result.StructuredContent)
	if err != nil {
		result.Content, result.StructuredContent, result.IsError = []mcp.Content{&mcp.TextContent{Text: err.Error()}}, nil, true
		return &result
	}
	result.Content = slices.Clone(result.Content)
	for i, content := range result.Content {
		if block, ok := content.(*mcp.TextContent); ok {
			sent := *block
			sent.Text, texts, result.Content[i] = texts[0], texts[1:], &sent
		}
	}
	for _, text := range texts {
		result.Content = append(result.Content, &mcp.TextContent{Text: text})
	}
	if rules.DropsStructured() {
		result.StructuredContent = nil
	}
	return &result
}
