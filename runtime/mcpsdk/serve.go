package mcpsdk

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
)

const callTool = "tools/call"

// serve gives a server what an adapter and Convert both add: the primer, and the tool that reads the rest
// of a cut answer if s cuts any. It gives each call of a tool to handle.
func serve(server *mcp.Server, s *mcpwire.Server, handle func(context.Context, *mcp.CallToolRequest, mcp.MethodHandler) (mcp.Result, error)) {
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if call, ok := req.(*mcp.CallToolRequest); ok && call.Params != nil {
				if call.Params.Name == mcpwire.PageTool {
					ctx = s.WithPages(ctx, requestOf(s, call, mcpwire.Added{}))
				}
				return handle(ctx, call, next)
			}
			result, err := next(ctx, method, req)
			if r, ok := result.(*mcp.InitializeResult); ok && r != nil {
				r.Instructions = s.Instructions(r.Instructions)
			} else if r, ok := result.(*mcp.DiscoverResult); ok && r != nil {
				r.Instructions = s.Instructions(r.Instructions)
			}
			return result, err
		}
	})
	if !s.HasPages() {
		return
	}
	var tool mcp.Tool
	_ = json.Unmarshal([]byte(mcpwire.PageToolJSON), &tool) // a constant
	server.AddTool(&tool, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		page, err := mcpwire.ReadPage(ctx, req.Params.Arguments)
		if err != nil {
			return toolError(err), nil
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: page}}}, nil
	})
}
