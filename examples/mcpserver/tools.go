package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/examples/mcpserver/index"
	"github.com/gcfgen/gcfgen/runtime/mcpsdk"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

var (
	readOnly = &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}

	listSymbols = &mcp.Tool{
		Name: "list_symbols", Annotations: readOnly,
		Description: "List what a Go package declares, with each signature, file and line. Use it to learn a package's API " +
			"without reading its files. It works for the workspace, its dependencies and the standard library.",
	}
	findReferences = &mcp.Tool{
		Name: "find_references", Annotations: readOnly,
		Description: "Find each line of the workspace that declares or uses a Go symbol, by type checking and not by text. " +
			`The column "in" names the enclosing declaration. Use it before changing a symbol, and again after editing to see what is left. ` +
			"A call through an interface is a reference to the interface's method.",
	}
	symbolContext = &mcp.Tool{
		Name: "symbol_context", Annotations: readOnly,
		Description: "Show the call graph around a Go symbol: its callers and theirs, and its callees and theirs, also through the " +
			"workspace's interfaces, without tests. For a type, field or variable it starts from the code that uses it. Each symbol has its " +
			"file and line, and a score that is higher the more connected it is. The nearest and best-scored symbols are kept within the budget.",
	}
)

func newServer(workspace *index.Workspace, format mcptool.Option, session bool) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "go-code", Version: "1.0.0"}, &mcp.ServerOptions{
		Instructions: fmt.Sprintf("The workspace is the Go code in %s, as last saved. File names are relative to it.", workspace.Dir()),
	})
	graphOptions := []mcptool.Option{mcptool.Budget(contextQuery.budget, nil)}
	if session {
		graphOptions = append(graphOptions, mcptool.Session())
	}

	tools := mcpsdk.New(server, format)
	mcpsdk.AddTool(tools, listSymbols, handle(workspace.Symbols))
	mcpsdk.AddTool(tools, findReferences, handle(workspace.References), mcptool.Deltas())
	mcpsdk.AddTool(tools, symbolContext, handle(callGraph(workspace)), graphOptions...)
	return server
}

// handle makes an ordinary typed handler of a function that knows nothing of MCP.
func handle[In, Out any](answer func(context.Context, In) (Out, error)) mcp.ToolHandlerFor[In, Out] {
	return func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, Out, error) {
		out, err := answer(ctx, in)
		return nil, out, err
	}
}

type contextQuery struct {
	index.CallGraphQuery
	Budget int `json:"budget,omitempty" jsonschema:"the most tokens that the answer may take; 3000 by default"`
}

func (q contextQuery) budget() int { return cmp.Or(q.Budget, 3000) }

func callGraph(workspace *index.Workspace) func(context.Context, contextQuery) (*index.CallGraph, error) {
	return func(ctx context.Context, q contextQuery) (*index.CallGraph, error) {
		if q.Budget < 0 {
			return nil, fmt.Errorf("budget is %d; it must be positive", q.Budget)
		}
		return workspace.CallGraph(ctx, q.CallGraphQuery)
	}
}
