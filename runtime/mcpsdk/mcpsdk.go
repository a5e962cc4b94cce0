// Package mcpsdk makes the tools of a github.com/modelcontextprotocol/go-sdk server answer in GCF.
// Call [Convert] on a server that returns JSON, or [AddTool] in place of mcp.AddTool, with the same
// handler. Package mcptool has the options, and describes the results.
package mcpsdk

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Adapter holds the options and the sessions that the tools of one server share.
type Adapter struct {
	server  *mcp.Server
	replies *reply.Server[*mcp.ServerSession]
}

// New returns the adapter for a server. Call it once, before the server takes connections.
func New(server *mcp.Server, opts ...mcptool.Option) *Adapter {
	a := &Adapter{server: server, replies: reply.NewServer[*mcp.ServerSession](opts)}
	server.AddReceivingMiddleware(a.watchCancellations)
	return a
}

// AddTool adds a tool to the adapter's server, as mcp.AddTool does, but without an output schema.
// The handler's output becomes a text block, before any content of its own. A result that is an
// error or asks for input is sent as it is, and so is one with content and a nil output.
//
// It panics if mcp.AddTool would, or if an option does not suit In and Out. It does not change tool.
func AddTool[In, Out any](a *Adapter, tool *mcp.Tool, handler mcp.ToolHandlerFor[In, Out], opts ...mcptool.Option) {
	listed := *tool
	listed.OutputSchema = nil
	replies, err := reply.NewTool[In, Out](a.replies, tool.Name, opts)
	if err == nil && replies.Deltas() {
		listed.InputSchema, err = withPackRoot[In](tool.InputSchema)
	}
	if err != nil {
		panic(fmt.Sprintf("mcpsdk.AddTool: tool %q: %v", tool.Name, err))
	}
	// Only with the output type any, and an untyped nil, does the SDK add no schema and no JSON.
	mcp.AddTool(a.server, &listed, func(ctx context.Context, req *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		ctx, call := replies.Begin(ctx, a.request(req), in)
		defer call.End()
		own, out, err := handler(ctx, req, in)
		if err != nil {
			return nil, nil, err
		}
		var result mcp.CallToolResult
		if own != nil {
			result = *own
		}
		out, ok := reply.Value(out, len(result.Content) > 0)
		if !ok || isNoAnswer(&result) {
			return own, nil, nil
		}
		text, err := call.Text(ctx, out)
		if err != nil {
			return nil, nil, err
		}
		result.Content = slices.Concat([]mcp.Content{&mcp.TextContent{Text: text}}, result.Content)
		result.StructuredContent = nil
		return &result, nil, nil
	})
}

// withPackRoot adds the argument to schema, or to the one that the SDK would infer if that is nil.
func withPackRoot[In any](schema any) (_ json.RawMessage, err error) {
	in := reflect.TypeFor[In]()
	if in.Kind() == reflect.Pointer {
		in = in.Elem()
	}
	if schema == nil && in == reflect.TypeFor[any]() {
		schema = &jsonschema.Schema{Type: "object"}
	}
	if schema == nil {
		schema, err = jsonschema.ForType(in, nil)
		if err != nil {
			return nil, fmt.Errorf("input schema: %w", err)
		}
	}
	return reply.WithPackRoot(schema)
}
