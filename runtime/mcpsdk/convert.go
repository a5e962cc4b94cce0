package mcpsdk

import (
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Convert makes every tool of a server, those added later too, answer in GCF where it returns JSON
// and GCF takes fewer tokens, and adds a primer to the server's instructions. Structured content that
// repeats the text is dropped, and output schemas are not listed. Prose, errors, the text of files, the
// tools of MCP Apps and those added with [AddTool] pass through.
//
// The SDK shows a tool only in a list, so earlier middleware sees a tools/list before the call of a tool
// that no client has listed, and before one that may hold an added argument.
//
// Call it once, before the server takes connections. Middleware that is added later sees the GCF, and
// only its changes to the context reach mcptool.Principal. It panics if an option needs AddTool.
func Convert(server *mcp.Server, opts ...mcptool.Option) {
	replies, err := mcpwire.NewConverter(opts, mcpwire.Adapted(server))
	if err != nil {
		panic("mcpsdk.Convert: " + err.Error())
	}
	serve(server, replies.Server, converter{replies}.call)
	server.AddReceivingMiddleware(converter{replies}.list)
}

type converter struct{ *mcpwire.Converter }

func (c converter) list(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		if list, ok := result.(*mcp.ListToolsResult); ok && list != nil {
			result = c.listed(*list)
		}
		return result, err
	}
}

func (c converter) listed(list mcp.ListToolsResult) *mcp.ListToolsResult {
	list.Tools = slices.Clone(list.Tools)
	for i, own := range list.Tools {
		tool, rules := *own, c.Listed(own.Name, own.Meta)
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
	if list.NextCursor == "" {
		c.EndOfList()
	}
	return &list
}

func (c converter) call(ctx context.Context, req *mcp.CallToolRequest, next mcp.MethodHandler) (mcp.Result, error) {
	name := req.Params.Name
	var arguments mcpwire.Arguments
	if rules := c.For(name); rules != nil && (!c.IsListed(name) || rules.MayBeAdded(req.Params.Arguments)) {
		if tool := find(ctx, req, next); tool != nil {
			arguments = c.Listed(name, tool.Meta).Arguments(tool.InputSchema)
		}
	}
	req, added, err := take(arguments, req)
	if err != nil {
		return toolError(err), nil
	}
	result, err := next(ctx, callTool, req)
	own, _ := result.(*mcp.CallToolResult)
	rules := c.For(name)
	if err != nil || own == nil || rules == nil || asksForInput(own) {
		return result, err
	}
	return rewrite(ctx, rules, requestOf(c.Server, req, added), *own, nil), nil
}

// find returns the tool of a call, or nil.
func find(ctx context.Context, call *mcp.CallToolRequest, next mcp.MethodHandler) *mcp.Tool {
	for cursor := ""; ; {
		params := &mcp.ListToolsParams{Meta: call.Params.Meta, Cursor: cursor}
		result, _ := next(ctx, "tools/list", &mcp.ListToolsRequest{Session: call.Session, Params: params, Extra: call.Extra})
		list, _ := result.(*mcp.ListToolsResult)
		if list == nil {
			return nil
		}
		if i := slices.IndexFunc(list.Tools, func(tool *mcp.Tool) bool { return tool.Name == call.Params.Name }); i >= 0 {
			return list.Tools[i]
		}
		if list.NextCursor == "" || list.NextCursor == cursor {
			return nil
		}
		cursor = list.NextCursor
	}
}
