package mcpgo

import (
	"context"
	"encoding/json"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
)

type replyServer = reply.Server[string]

// watchConnections gives s hooks if it has none, and tells replies of its connections.
func watchConnections(s *server.MCPServer, replies *replyServer) {
	if s.GetHooks() == nil {
		server.WithHooks(new(server.Hooks))(s)
	}
	// Only a registered session is a connection. Any other ID is empty, or merely the client's word.
	s.GetHooks().AddOnRegisterSession(func(_ context.Context, session server.ClientSession) {
		if id := session.SessionID(); id != "" {
			replies.Open(id)
		}
	})
	s.GetHooks().AddOnUnregisterSession(func(_ context.Context, session server.ClientSession) {
		replies.Close(session.SessionID())
	})
}

func connection(ctx context.Context, replies *replyServer) *reply.Connection {
	if session := server.ClientSessionFromContext(ctx); session != nil {
		return replies.Find(session.SessionID())
	}
	return nil
}

func requestOf(ctx context.Context, replies *replyServer, req mcp.CallToolRequest, added reply.Added) reply.Request {
	return reply.Request{
		Connection: connection(ctx, replies), Header: req.Header,
		Stateless: server.IsModernRequest(ctx), Task: req.Params.Task != nil, Added: added,
	}
}

// servePages adds the tool that reads the rest of a cut answer, if replies cuts any.
func servePages(s *server.MCPServer, replies *replyServer) {
	if !replies.HasPages() {
		return
	}
	var tool mcp.Tool
	_ = json.Unmarshal([]byte(reply.PageToolJSON), &tool) // a constant
	s.AddTool(tool, func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		page, err := reply.ReadPage(ctx, rawArguments(&req))
		if err != nil {
			return mcp.NewToolResultError(err.Error()), nil
		}
		return mcp.NewToolResultText(page), nil
	})
	s.Use(func(next server.ToolHandlerFunc) server.ToolHandlerFunc {
		return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			if req.Params.Name == reply.PageTool {
				ctx = replies.WithPages(ctx, requestOf(ctx, replies, req, reply.Added{}))
			}
			return next(ctx, req)
		}
	})
}
