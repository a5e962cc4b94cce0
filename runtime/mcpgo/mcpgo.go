// Package mcpgo makes the tools of a github.com/mark3labs/mcp-go server answer in GCF. Call
// [Convert] on a server that returns JSON, or [AddTool] in place of the server's AddTool. Package
// mcptool has the options, and describes the results.
package mcpgo

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Adapter holds the options and the sessions that the tools of one server share.
type Adapter struct {
	server  *server.MCPServer
	replies *reply.Server[string]
}

// New returns the adapter for a server, and adds to the server's hooks. Call it once, before the
// server takes connections.
func New(s *server.MCPServer, opts ...mcptool.Option) *Adapter {
	a := &Adapter{server: s, replies: reply.NewServer[string](opts)}
	if s.GetHooks() == nil {
		server.WithHooks(new(server.Hooks))(s)
	}
	// Only a registered session is a connection. Any other ID is empty, or merely the client's word.
	s.GetHooks().AddOnRegisterSession(func(_ context.Context, session server.ClientSession) {
		if id := session.SessionID(); id != "" {
			a.replies.Open(id)
		}
	})
	s.GetHooks().AddOnUnregisterSession(func(_ context.Context, session server.ClientSession) {
		a.replies.Close(session.SessionID())
	})
	return a
}

// AddTool adds a tool to the adapter's server, without an output schema. Arguments are bound to In,
// and the handler's error becomes a tool error, as in mcp.NewStructuredToolHandler; [Structured]
// converts a handler that was written for that.
//
// The handler's output becomes a text block, before any content of its own result, which may be
// nil. A result that is an error or asks for input is sent as it is, and so is one with content
// and a nil output.
//
// It panics if an option does not suit In and Out.
func AddTool[In, Out any](a *Adapter, tool mcp.Tool, handler func(context.Context, mcp.CallToolRequest, In) (*mcp.CallToolResult, Out, error), opts ...mcptool.Option) {
	tool.OutputSchema, tool.RawOutputSchema = mcp.ToolOutputSchema{}, nil
	replies, err := reply.NewTool[In, Out](a.replies, tool.Name, opts)
	if err == nil && replies.Deltas() {
		err = addPackRoot(&tool)
	}
	if err != nil {
		panic(fmt.Sprintf("mcpgo.AddTool: tool %q: %v", tool.Name, err))
	}
	a.server.AddTool(tool, mcp.NewTypedToolHandler(func(ctx context.Context, req mcp.CallToolRequest, in In) (*mcp.CallToolResult, error) {
		ctx, call := replies.Begin(ctx, a.request(ctx, req), in)
		defer call.End()
		own, out, err := handler(ctx, req, in)
		if err != nil {
			return failure(ctx, err)
		}
		var result mcp.CallToolResult
		if own != nil {
			result = *own
		}
		out, ok := reply.Value(out, len(result.Content) > 0)
		if !ok || result.IsError || result.NeedsInput() {
			return &result, nil
		}
		text, err := call.Text(ctx, out)
		if err != nil {
			return failure(ctx, err)
		}
		result.Content = append([]mcp.Content{mcp.NewTextContent(text)}, result.Content...)
		result.StructuredContent, result.RawStructuredContent = nil, nil
		return &result, nil
	}))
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

func (a *Adapter) request(ctx context.Context, req mcp.CallToolRequest) reply.Request {
	r := reply.Request{Header: req.Header, Arguments: req.BindArguments}
	if session := server.ClientSessionFromContext(ctx); session != nil {
		r.Connection = a.replies.Find(session.SessionID())
	}
	return r
}

func addPackRoot(tool *mcp.Tool) (err error) {
	if tool.RawInputSchema != nil {
		tool.RawInputSchema, err = reply.WithPackRoot(tool.RawInputSchema)
		return err
	}
	if _, refers := tool.InputSchema.AdditionalFields["$ref"]; refers {
		tool.RawInputSchema, err = reply.WithPackRoot(tool.InputSchema)
		tool.InputSchema = mcp.ToolInputSchema{}
		return err
	}
	// The schema stays structured, since the server's strict default passes over a raw one.
	properties := map[string]any{reply.PackRoot: json.RawMessage(reply.PackRootSchema)}
	maps.Copy(properties, tool.InputSchema.Properties)
	tool.InputSchema.Properties = properties
	return nil
}
