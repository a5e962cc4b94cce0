package mcpgo

import (
	"cmp"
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

// taken is what hide has removed from a request. A hook cannot change the context, so it travels on in
// a copy of the request's _meta.
type taken struct {
	added mcpwire.Added
	err   error
	meta  *mcp.Meta // as it came
}

const takenKey = "com.github.gcfgen/taken"

// hide removes the added arguments from both forms that a request has them in. It is for a hook, since the
// server checks a call against the tool's schema before any middleware runs.
func hide(arguments mcpwire.Arguments, req *mcp.CallToolRequest) {
	if len(arguments) == 0 {
		return
	}
	t := taken{meta: req.Params.Meta}
	req.Params.RawArguments, t.added, t.err = arguments.Take(rawArguments(req))
	if given, ok := req.Params.Arguments.(map[string]any); ok {
		given = maps.Clone(given)
		for _, a := range arguments {
			if !a.Shared || given[a.Name] == nil {
				delete(given, a.Name)
			}
		}
		req.Params.Arguments = given
	}
	meta, fields := *cmp.Or(t.meta, new(mcp.Meta)), map[string]any{}
	maps.Copy(fields, meta.AdditionalFields)
	fields[takenKey], meta.AdditionalFields = t, fields
	req.Params.Meta = &meta
}

// take returns what is known of a call, and leaves the request as the handler is to see it.
func take(ctx context.Context, arguments mcpwire.Arguments, req *mcp.CallToolRequest) (mcpwire.Request, error) {
	hidden := func() (taken, bool) {
		t, ok := cmp.Or(req.Params.Meta, new(mcp.Meta)).AdditionalFields[takenKey].(taken)
		return t, ok
	}
	if _, ok := hidden(); !ok {
		hide(arguments, req) // the handler is called directly, or the server's hooks have been replaced
	}
	t, ok := hidden()
	if ok {
		own := *req.Params.Meta // with what earlier middleware has added
		own.AdditionalFields, req.Params.Meta = maps.Clone(own.AdditionalFields), &own
		delete(own.AdditionalFields, takenKey)
		if t.meta == nil && own.ProgressToken == nil && len(own.AdditionalFields) == 0 {
			req.Params.Meta = nil
		}
	}
	request := requestOf(ctx, req)
	request.Added = t.added
	return request, t.err
}
