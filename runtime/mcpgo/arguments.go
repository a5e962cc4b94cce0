package mcpgo

import (
	"context"
	"encoding/json"
	"maps"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
)

func inputSchema(tool *mcp.Tool) any {
	if tool.RawInputSchema != nil {
		return tool.RawInputSchema
	}
	return tool.InputSchema
}

// editSchemas gives a tool the schemas that it is listed with.
func editSchemas(tool *mcp.Tool, rules *mcpwire.Rules, arguments mcpwire.Arguments) error {
	if rules.DropsStructured() {
		tool.OutputSchema, tool.RawOutputSchema = mcp.ToolOutputSchema{}, nil
	}
	if len(arguments) == 0 {
		return nil
	}
	if _, refers := tool.InputSchema.AdditionalFields["$ref"]; refers || tool.RawInputSchema != nil {
		schema, err := arguments.AddTo(inputSchema(tool))
		if err == nil {
			tool.InputSchema, tool.RawInputSchema = mcp.ToolInputSchema{}, schema
		}
		return err
	}
	// The schema stays structured, since the server's strict default passes over a raw one.
	properties := map[string]any{}
	for _, a := range arguments {
		properties[a.Name] = a.Schema
	}
	maps.Copy(properties, tool.InputSchema.Properties)
	tool.InputSchema.Properties = properties
	return nil
}

func rawArguments(req *mcp.CallToolRequest) (raw json.RawMessage) {
	_ = req.BindArguments(&raw) // what has no JSON has no argument of ours
	return raw
}

// hide removes the added arguments from the decoded form of a request, and leaves them in its JSON for take. It is
// for a hook, since the server checks the decoded form against the tool's schema before any middleware runs.
func hide(arguments mcpwire.Arguments, req *mcp.CallToolRequest) {
	if given, ok := req.Params.Arguments.(map[string]any); ok && len(arguments) > 0 {
		req.Params.RawArguments, given = rawArguments(req), maps.Clone(given)
		for _, a := range arguments {
			if !a.Shared || given[a.Name] == nil {
				delete(given, a.Name)
			}
		}
		req.Params.Arguments = given
	}
}

// take returns what is known of a call, and leaves the request as the handler is to see it.
func take(ctx context.Context, arguments mcpwire.Arguments, req *mcp.CallToolRequest) (request mcpwire.Request, err error) {
	request = requestOf(ctx, req)
	if len(arguments) > 0 {
		hide(arguments, req) // the handler may be called directly, or the server's hooks have been replaced
		request.Arguments, request.Added, err = arguments.Take(request.Arguments)
		req.Params.RawArguments = request.Arguments
	}
	return request, err
}
