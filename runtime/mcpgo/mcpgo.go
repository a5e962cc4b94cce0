// Package mcpgo makes the tools of a github.com/mark3labs/mcp-go server answer in GCF. Call
// [Convert] on a server that returns JSON, or [AddTool] in place of the server's AddTool. Package
// mcptool has the options, and describes the results.
package mcpgo

import (
	"cmp"
	"context"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Adapter holds the options and the sessions that the tools of one server share.
type Adapter struct {
	server  *server.MCPServer
	replies *mcpwire.Server
}

// New returns the adapter for a server, adds to the server's hooks, and adds a primer to its instructions.
// Call it once, before the server takes connections. Earlier middleware must keep a request's _meta, as for [Convert].
func New(s *server.MCPServer, opts ...mcptool.Option) *Adapter {
	a, tools := &Adapter{server: s, replies: mcpwire.NewServer(opts)}, mcpwire.Adapted(s)
	serve(s, a.replies)
	s.GetHooks().AddBeforeCallTool(func(_ context.Context, _ any, req *mcp.CallToolRequest) {
		if arguments, ok := tools.Load(req.Params.Name); ok {
			hide(s, arguments.(mcpwire.Arguments), req)
		}
	})
	return a
}

// AddTool adds a tool to the adapter's server, without an output schema. Arguments are bound to In,
// and the handler's error becomes a tool error, as in mcp.NewStructuredToolHandler; [Structured]
// converts a handler that was written for that.
//
// The handler's output becomes a text block, before any content of its own result, which may be
// nil. The output is not sent with a result that is an error or asks for input, nor if it is nil
// beside content.
//
// It panics if an option does not suit In and Out.
func AddTool[In, Out any](a *Adapter, tool mcp.Tool, handler func(context.Context, mcp.CallToolRequest, In) (*mcp.CallToolResult, Out, error), opts ...mcptool.Option) {
	a.server.AddTools(Wrap(a, tool, handler, opts...))
}

// Wrap returns the tool and the handler that [AddTool] would add, for a server that registers tools in
// a way of its own. Register them under the same name, with the adapter's server or one of its sessions.
func Wrap[In, Out any](a *Adapter, tool mcp.Tool, handler func(context.Context, mcp.CallToolRequest, In) (*mcp.CallToolResult, Out, error), opts ...mcptool.Option) server.ServerTool {
	rules, err := mcpwire.NewTool[In, Out](a.replies, tool.Name, opts)
	var arguments mcpwire.Arguments
	if err == nil {
		arguments = rules.Arguments(inputSchema(&tool))
		err = editSchemas(&tool, rules, arguments)
	}
	if err != nil {
		panic(fmt.Sprintf("mcpgo: tool %q: %v", tool.Name, err))
	}
	mcpwire.Adapted(a.server).Store(tool.Name, arguments)
	return server.ServerTool{Tool: tool, Handler: func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		request, err := take(ctx, arguments, &req)
		if err != nil {
			return mcp.NewToolResultError(err.Error()), nil
		}
		request.Tool = tool.Name
		return mcp.NewTypedToolHandler(func(ctx context.Context, req mcp.CallToolRequest, in In) (*mcp.CallToolResult, error) {
			own, out, err := handler(ctx, req, in)
			if err != nil {
				own, err = failure(ctx, err)
			}
			result := *cmp.Or(own, new(mcp.CallToolResult))
			if err != nil || result.NeedsInput() {
				return own, err
			}
			return rewrite(ctx, rules, request, result, mcpwire.OutputOf(rules, in, out, len(result.Content) > 0)), nil
		})(ctx, req)
	}}
}

// Structured converts a handler for mcp.NewStructuredToolHandler into one for [AddTool].
func Structured[In, Out any](handler mcp.StructuredToolHandlerFunc[In, Out]) func(context.Context, mcp.CallToolRequest, In) (*mcp.CallToolResult, Out, error) {
	return func(ctx context.Context, req mcp.CallToolRequest, in In) (*mcp.CallToolResult, Out, error) {
		out, err := handler(ctx, req, in)
		return nil, out, err
	}
}

// failure leaves it to the SDK which errors are the tool's and which the protocol's.
func failure(ctx context.Context, err error) (*mcp.CallToolResult, error) {
	fail := func(context.Context, mcp.CallToolRequest, struct{}) (struct{}, error) { return struct{}{}, err }
	return mcp.NewStructuredToolHandler(fail)(ctx, mcp.CallToolRequest{})
}
