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
// Call it once, before the server takes connections. Middleware that is added later sees the GCF, and
// only its changes to the context reach mcptool.Principal. It panics if an option needs AddTool.
func Convert(server *mcp.Server, opts ...mcptool.Option) {
	replies, err := reply.NewConverter[*mcp.ServerSession](opts, reply.Adapted(server))
	if err != nil {
		panic("mcpsdk.Convert: " + err.Error())
	}
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return converter{replies, next}.handle
	})
	servePages(server, replies.Server)
}

type converter struct {
	*reply.Converter[*mcp.ServerSession]
	next mcp.MethodHandler
}

func (c converter) handle(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
	if call, ok := req.(*mcp.CallToolRequest); ok && call.Params != nil {
		if rules := c.For(call.Params.Name); rules != nil {
			return c.call(ctx, method, rules, call)
		}
	}
	result, err := c.next(ctx, method, req)
	if list, ok := result.(*mcp.ListToolsResult); ok && list != nil {
		result = c.listed(*list)
	}
	return result, err
}

func (c converter) listed(list mcp.ListToolsResult) *mcp.ListToolsResult {
	list.Tools = slices.Clone(list.Tools)
	for i, own := range list.Tools {
		tool, rules := *own, c.For(own.Name)
		if rules.DropsStructured() {
			tool.OutputSchema = nil
		}
		if rules.AddsArguments() {
			if schema, err := rules.Arguments(own.InputSchema).AddTo(own.InputSchema); err == nil {
				tool.InputSchema = schema
			}
		}
		list.Tools[i] = &tool
	}
	return &list
}

func (c converter) call(ctx context.Context, method string, rules *reply.Rules, req *mcp.CallToolRequest) (mcp.Result, error) {
	req, added, err := take(c.arguments(ctx, rules, req), req)
	if err != nil {
		return toolError(err), nil
	}
	result, err := c.next(ctx, method, req)
	own, _ := result.(*mcp.CallToolResult)
	if err != nil || own == nil || isNoAnswer(own) {
		return result, err
	}
	return rewrite(ctx, rules, req.Params.Name, requestOf(c.Server, req, added), *own), nil
}

// arguments returns those that were added to the tool of a call. Their names depend on its schema,
// which the SDK shows only in a list.
func (c converter) arguments(ctx context.Context, rules *reply.Rules, call *mcp.CallToolRequest) reply.Arguments {
	if !rules.MayBeAdded(call.Params.Arguments) {
		return nil
	}
	for cursor := ""; ; {
		params := &mcp.ListToolsParams{Meta: call.Params.Meta, Cursor: cursor}
		result, _ := c.next(ctx, "tools/list", &mcp.ListToolsRequest{Session: call.Session, Params: params, Extra: call.Extra})
		list, _ := result.(*mcp.ListToolsResult)
		if list == nil {
			return nil
		}
		for _, tool := range list.Tools {
			if tool.Name == call.Params.Name {
				return rules.Arguments(tool.InputSchema)
			}
		}
		if list.NextCursor == "" || list.NextCursor == cursor {
			return nil
		}
		cursor = list.NextCursor
	}
}

// rewrite changes a copy, since a handler may return the same result again.
func rewrite(ctx context.Context, rules *reply.Rules, tool string, request reply.Request, result mcp.CallToolResult) *mcp.CallToolResult {
	texts, err := rules.Rewrite(ctx, tool, request, reply.Blocks(result.Content, textOf), result.StructuredContent)
	if err != nil {
		return toolError(err)
	}
	result.Content = reply.WithTexts(result.Content, texts, textOf, func(content mcp.Content, text string) mcp.Content {
		var block mcp.TextContent
		if own, ok := content.(*mcp.TextContent); ok {
			block = *own
		}
		block.Text = text
		return &block
	})
	if rules.DropsStructured() {
		result.StructuredContent = nil
	}
	return &result
}

func textOf(content mcp.Content) (_ string, ok bool) {
	if block, ok := content.(*mcp.TextContent); ok && block != nil {
		return block.Text, true
	}
	return "", false
}
