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

// added returns the names of the added arguments that a request has, but for those that the tool reads too.
func added(arguments mcpwire.Arguments, req *mcp.CallToolRequest) (names []string) {
	for _, a := range arguments {
		if value, ok := req.GetArguments()[a.Name]; ok && (!a.Shared || value == nil) {
			names = append(names, a.Name)
		}
	}
	return names
}

// set gives an argument a value in JSON, or removes it for "". A request has its arguments as JSON and
// decoded, and versions of the SDK differ in which of the two they validate and bind.
func set(req *mcp.CallToolRequest, name, value string) {
	req.Params.RawArguments = []byte(mcpwire.Split(string(rawArguments(req))).With(name, value).Object())
	req.Params.Arguments = with(req.GetArguments(), name, nil)
	var decoded any
	if json.Unmarshal([]byte(value), &decoded) == nil {
		req.GetArguments()[name] = decoded
	}
}

// with returns a copy of m with a member, or for nil without it.
func with(m map[string]any, name string, value any) map[string]any {
	copied := map[string]any{}
	maps.Copy(copied, m)
	delete(copied, name)
	if value != nil {
		copied[name] = value
	}
	return copied
}

// take returns what is known of a call, and leaves the request as the handler is to see it.
func take(ctx context.Context, arguments mcpwire.Arguments, req *mcp.CallToolRequest) (request mcpwire.Request, err error) {
	request = requestOf(ctx, req)
	request.Arguments, request.Added, err = arguments.Take(request.Arguments)
	for _, name := range added(arguments, req) {
		req.Params.Arguments = with(req.GetArguments(), name, nil)
	}
	if len(arguments) > 0 {
		req.Params.RawArguments = request.Arguments
	}
	return request, err
}
