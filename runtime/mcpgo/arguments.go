package mcpgo

import (
	"context"
	"encoding/json"
	"maps"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
)

func inputSchema(tool *mcp.Tool) any {
	if tool.RawInputSchema != nil {
		return tool.RawInputSchema
	}
	return tool.InputSchema
}

// editSchemas gives a tool the schemas that it is listed with.
func editSchemas(tool *mcp.Tool, rules *reply.Rules, arguments reply.Arguments) error {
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

// hide keeps the added arguments from the server, which checks a call against the tool's schema before any
// middleware runs. It checks the decoded arguments, so their JSON is left for take.
func hide(arguments reply.Arguments, req *mcp.CallToolRequest) {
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

// take removes the added arguments from both forms that a request has them in, and returns what is known of the call.
func take(ctx context.Context, arguments reply.Arguments, req *mcp.CallToolRequest) (request reply.Request, err error) {
	request = requestOf(ctx, req)
	if len(arguments) > 0 {
		hide(arguments, req)
		req.Params.RawArguments, request.Added, err = arguments.Take(request.Arguments)
	}
	return request, err
}
