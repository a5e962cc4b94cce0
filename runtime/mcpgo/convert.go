package mcpgo

import (
	"context"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Convert makes every tool of a server, those added later too, answer in GCF where it returns JSON
// and GCF takes fewer tokens, and adds a primer to the server's instructions. Structured content that
// repeats the text is dropped, and output schemas are not listed. Prose, errors, the text of files, the
// tools of MCP Apps and those added with [AddTool] pass through. A tool added with the
// server's AddTaskTool is converted each time its result is fetched, and gets no added arguments.
//
// Call it once, before the server takes connections; it adds to the server's hooks. Middleware that was
// added earlier sees the GCF, and only its changes to the context reach mcptool.Principal. If the server validates
// input, that middleware must keep the members of a request's _meta, where the added arguments pass it.
// It panics if an option needs AddTool.
func Convert(s *server.MCPServer, opts ...mcptool.Option) {
	replies, err := mcpwire.NewConverter(opts, mcpwire.Adapted(s))
	if err != nil {
		panic("mcpgo.Convert: " + err.Error())
	}
	c := converter{replies, s}
	serve(s, replies.Server)
	s.GetHooks().AddBeforeCallTool(func(ctx context.Context, _ any, req *mcp.CallToolRequest) {
		_, _, arguments := c.find(ctx, req.Params.Name)
		hide(s, arguments, req)
	})
	s.GetHooks().AddAfterListTools(func(context.Context, any, *mcp.ListToolsRequest, *mcp.ListToolsResult) { c.EndOfList() })
	server.WithToolFilter(c.listed)(s)
	s.Use(c.convert)
	c.convertTasks()
}

type converter struct {
	*mcpwire.Converter
	server *server.MCPServer
}

// find returns a tool as it was registered, its rules, and the arguments that are added to it. The tool
// is nil if middleware does not reach it.
func (c converter) find(ctx context.Context, name string) (_ *mcp.Tool, rules *mcpwire.Rules, arguments mcpwire.Arguments) {
	own := c.server.GetTool(name)
	if session, ok := server.ClientSessionFromContext(ctx).(server.SessionWithTools); ok {
		if tool, ok := session.GetSessionTools()[name]; ok {
			own = &tool
		}
	}
	if own == nil {
		return nil, c.For(name), nil
	}
	if rules = c.Listed(name, own.Tool.Meta); rules.AddsArguments() {
		arguments = rules.Arguments(inputSchema(&own.Tool))
	}
	return &own.Tool, rules, arguments
}

func (c converter) listed(ctx context.Context, tools []mcp.Tool) []mcp.Tool {
	tools = slices.Clone(tools)
	for i, tool := range tools {
		_, _, arguments := c.find(ctx, tool.Name)
		_ = editSchemas(&tools[i], c.Listed(tool.Name, tool.Meta), arguments) // a schema that is no object stays as it is
	}
	return tools
}

func (c converter) convert(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		tool, rules, arguments := c.find(ctx, req.Params.Name)
		if rules == nil {
			return next(ctx, req)
		}
		request, err := take(ctx, arguments, &req)
		if err != nil {
			return mcp.NewToolResultError(err.Error()), nil
		}
		own, err := next(ctx, req)
		if err != nil || own == nil || own.NeedsInput() {
			return own, err
		}
		return rewrite(ctx, rules, request, c.validated(tool, *own), nil), nil
	}
}

// validated returns a result, or the error that server.WithOutputSchemaValidation makes of it. The server
// checks structured content after all middleware, when that is gone, and exports neither the check nor
// whether it is on. So a second server, which has only that tool's schema, checks it here.
func (c converter) validated(tool *mcp.Tool, result mcp.CallToolResult) mcp.CallToolResult {
	if tool == nil || result.StructuredContent == nil || !has(c.server, "outputValidator") {
		return result
	}
	checker := server.NewMCPServer("", "", server.WithOutputSchemaValidation())
	checker.AddTool(mcp.Tool{Name: "t", OutputSchema: tool.OutputSchema, RawOutputSchema: tool.RawOutputSchema},
		func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return new(result), nil })
	response, _ := checker.HandleMessage(context.Background(), []byte(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"t"}}`)).(mcp.JSONRPCResponse)
	if checked, ok := response.Result.(*mcp.CallToolResult); ok && checked.IsError {
		return *checked
	}
	return result
}
