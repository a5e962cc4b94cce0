package mcpgo

import (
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

// take removes the added arguments from both forms that a request has them in, and returns their values.
func take(arguments reply.Arguments, req *mcp.CallToolRequest) (added reply.Added, err error) {
	if len(arguments) == 0 {
		return added, nil
	}
	req.Params.RawArguments, added, err = arguments.Take(rawArguments(req))
	req.Params.Arguments = arguments.Hide(req.Params.Arguments)
	return added, err
}
