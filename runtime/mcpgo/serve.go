package mcpgo

import (
	"context"
	"encoding/json"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
)

// serve gives a server what an adapter and Convert both add: hooks, the primer, and the tool that reads
// the rest of a cut answer if replies cuts any.
func serve(s *server.MCPServer, replies *mcpwire.Server) {
	if s.GetHooks() == nil {
		server.WithHooks(new(server.Hooks))(s)
	}
	s.Use(restore)
	// Only a registered session is a connection. Any other ID is empty, or merely the client's word.
	s.GetHooks().AddOnRegisterSession(func(_ context.Context, session server.ClientSession) {
		if id := session.SessionID(); id != "" {
			replies.Open(id)
		}
	})
	s.GetHooks().AddOnUnregisterSession(func(_ context.Context, session server.ClientSession) {
		replies.Close(session.SessionID())
	})
	s.GetHooks().AddAfterInitialize(func(_ context.Context, _ any, _ *mcp.InitializeRequest, result *mcp.InitializeResult) {
		result.Instructions = replies.Instructions(result.Instructions)
	})
	s.GetHooks().AddAfterDiscover(func(_ context.Context, _ any, _ *mcp.DiscoverRequest, result *mcp.DiscoverResult) {
		result.Instructions = replies.Instructions(result.Instructions)
	})
	if !replies.HasPages() {
		return
	}
	var tool mcp.Tool
	_ = json.Unmarshal([]byte(mcpwire.PageToolJSON), &tool) // a constant
	s.AddTool(tool, func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		page, err := mcpwire.ReadPage(ctx, rawArguments(&req))
		if err != nil {
			return mcp.NewToolResultError(err.Error()), nil
		}
		return mcp.NewToolResultText(page), nil
	})
	s.Use(func(next server.ToolHandlerFunc) server.ToolHandlerFunc {
		return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			if req.Params.Name == mcpwire.PageTool {
				ctx = replies.WithPages(ctx, requestOf(ctx, &req))
			}
			return next(ctx, req)
		}
	})
}

func requestOf(ctx context.Context, req *mcp.CallToolRequest) mcpwire.Request {
	r := mcpwire.Request{Tool: req.Params.Name, Arguments: rawArguments(req), Header: req.Header}
	if session := server.ClientSessionFromContext(ctx); session != nil {
		r.Connection = session.SessionID()
	}
	return r
}
