// Package mcpsdk makes the tools of a github.com/modelcontextprotocol/go-sdk server answer in GCF.
// Call [Convert] on a server that returns JSON, or [AddTool] in place of mcp.AddTool, with the same
// handler. Package mcptool has the options, and describes the results.
package mcpsdk

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Adapter holds the options and the sessions that the tools of one server share.
type Adapter struct {
	server  *mcp.Server
	replies *mcpwire.Server
	tools   *sync.Map // from the name of a tool to its mcpwire.Arguments
}

// New returns the adapter for a server, and adds a primer to the server's instructions. Call it once,
// before the server takes connections.
func New(server *mcp.Server, opts ...mcptool.Option) *Adapter {
	a := &Adapter{server: server, replies: mcpwire.NewServer(opts), tools: mcpwire.Adapted(server)}
	serve(server, a.replies, a.call)
	return a
}

// addedKey leads to the mcpwire.Added of a call of a tool.
type addedKey struct{ tool string }

// call takes the added arguments out of a request, since the SDK binds all that are left to the handler's input.
func (a *Adapter) call(ctx context.Context, req *mcp.CallToolRequest, next mcp.MethodHandler) (mcp.Result, error) {
	found, _ := a.tools.Load(req.Params.Name)
	arguments, _ := found.(mcpwire.Arguments)
	req, added, err := take(arguments, req)
	if err != nil {
		return toolError(err), nil
	}
	return next(context.WithValue(ctx, addedKey{req.Params.Name}, added), callTool, req)
}

// AddTool adds a tool to the adapter's server, as mcp.AddTool does, but without an output schema.
// The handler's output becomes a text block, before any content of its own. The output is not sent
// with a result that is an error or asks for input, nor if it is nil beside content.
//
// It panics if mcp.AddTool would, or if an option does not suit In and Out. It does not change tool.
func AddTool[In, Out any](a *Adapter, tool *mcp.Tool, handler mcp.ToolHandlerFor[In, Out], opts ...mcptool.Option) {
	listed, wrapped := Wrap(a, tool, handler, opts...)
	mcp.AddTool(a.server, listed, wrapped)
}

// Wrap returns the tool and the handler that [AddTool] would add, for a server that registers tools in
// a way of its own. Register them together, under the same name, with the adapter's server.
func Wrap[In, Out any](a *Adapter, tool *mcp.Tool, handler mcp.ToolHandlerFor[In, Out], opts ...mcptool.Option) (*mcp.Tool, mcp.ToolHandlerFor[In, any]) {
	// Only with the output type any does the SDK add no schema, and no JSON for a nil.
	listed := *tool
	rules, err := mcpwire.NewTool[In, Out](a.replies, tool.Name, opts)
	var arguments mcpwire.Arguments
	if err == nil {
		arguments, err = editSchemas[In, Out](&listed, rules)
	}
	if err != nil {
		panic(fmt.Sprintf("mcpsdk: tool %q: %v", tool.Name, err))
	}
	a.tools.Store(tool.Name, arguments)
	return &listed, func(ctx context.Context, req *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		added, _ := ctx.Value(addedKey{listed.Name}).(mcpwire.Added)
		own, out, err := handler(ctx, req, in)
		request, result := requestOf(a.replies, req, added), *cmp.Or(own, new(mcp.CallToolResult))
		request.Tool = listed.Name
		if err != nil {
			return fitError(ctx, rules, request, err)
		}
		if asksForInput(&result) {
			return own, nil, nil
		}
		output := mcpwire.OutputOf(rules, in, out, len(result.Content) > 0)
		sent := rewrite(ctx, rules, request, result, output)
		if output == nil || sent.IsError || rules.DropsStructured() || !isObject(output.Pointer) {
			return sent, nil, nil
		}
		return sent, output.Pointer, nil
	}
}

// isObject reports whether an output can be handed to the SDK, which checks it against the tool's schema and
// makes an empty object of a nil map. Any other value the SDK would repeat as a block of JSON.
func isObject(pointer any) bool {
	data, err := json.Marshal(pointer)
	return err == nil && (data[0] == '{' || string(data) == "null" && reflect.TypeOf(pointer).Elem().Kind() == reflect.Map)
}

// fitError leaves a handler's error to the SDK, unless it is a tool error that the budget cuts.
func fitError(ctx context.Context, rules *mcpwire.Rules, request mcpwire.Request, err error) (*mcp.CallToolResult, any, error) {
	if _, isProtocols := err.(*jsonrpc.Error); !isProtocols { //nolint:errorlint // the SDK does not unwrap either
		own := toolError(err)
		if sent := rewrite(ctx, rules, request, *own, nil); !slices.Equal(sent.Content, own.Content) {
			return sent, nil, nil
		}
	}
	return nil, nil, err
}

// editSchemas gives a tool the schemas that it is listed with, and returns the arguments that it has added.
func editSchemas[In, Out any](tool *mcp.Tool, rules *mcpwire.Rules) (arguments mcpwire.Arguments, err error) {
	if rules.DropsStructured() {
		tool.OutputSchema = nil
	} else if tool.OutputSchema == nil && reflect.TypeFor[Out]() != reflect.TypeFor[any]() {
		tool.OutputSchema, err = inferred[Out]()
	}
	if err == nil && rules.AddsArguments() && tool.InputSchema == nil {
		tool.InputSchema, err = inferred[In]()
	}
	if err != nil || !rules.AddsArguments() {
		return nil, err
	}
	arguments = rules.Arguments(tool.InputSchema)
	tool.InputSchema, err = arguments.AddTo(tool.InputSchema)
	return arguments, err
}

// inferred returns the schema that the SDK would infer for T.
func inferred[T any]() (*jsonschema.Schema, error) {
	t := reflect.TypeFor[T]()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == reflect.TypeFor[any]() {
		return &jsonschema.Schema{Type: "object"}, nil
	}
	return jsonschema.ForType(t, nil)
}
