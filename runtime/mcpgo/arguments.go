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

// hidden is what hide has taken from a request. A hook cannot change the context, so it goes to take in a
// copy of the request's _meta. No client can send a value of this type.
type hidden struct {
	added   mcpwire.Added
	err     error
	hadMeta bool
}

const hiddenKey = "gcfgen/arguments"

func hiddenIn(req *mcp.CallToolRequest) (h hidden, ok bool) {
	if meta := req.Params.Meta; meta != nil {
		h, ok = meta.AdditionalFields[hiddenKey].(hidden)
	}
	return h, ok
}

// hide removes the added arguments from both forms that a request has them in. It is for a hook, since the server
// checks one of those, by its version, against the tool's schema before any middleware runs.
func hide(arguments mcpwire.Arguments, req *mcp.CallToolRequest) {
	if _, done := hiddenIn(req); done || len(arguments) == 0 {
		return
	}
	h := hidden{hadMeta: req.Params.Meta != nil}
	req.Params.RawArguments, h.added, h.err = arguments.Take(rawArguments(req))
	if given, ok := req.Params.Arguments.(map[string]any); ok {
		given = maps.Clone(given)
		for _, a := range arguments {
			if !a.Shared || given[a.Name] == nil {
				delete(given, a.Name)
			}
		}
		req.Params.Arguments = given
	}
	own := cmp.Or(req.Params.Meta, new(mcp.Meta))
	fields := map[string]any{}
	maps.Copy(fields, own.AdditionalFields)
	fields[hiddenKey] = h
	req.Params.Meta = &mcp.Meta{ProgressToken: own.ProgressToken, AdditionalFields: fields}
}

// take returns what is known of a call, and leaves the request as the handler is to see it.
func take(ctx context.Context, arguments mcpwire.Arguments, req *mcp.CallToolRequest) (mcpwire.Request, error) {
	hide(arguments, req) // the handler may be called directly, or the server's hooks have been replaced
	h, ok := hiddenIn(req)
	if ok {
		own := *req.Params.Meta // with what earlier middleware has added
		own.AdditionalFields, req.Params.Meta = maps.Clone(own.AdditionalFields), &own
		delete(own.AdditionalFields, hiddenKey)
		if !h.hadMeta && own.ProgressToken == nil && len(own.AdditionalFields) == 0 {
			req.Params.Meta = nil
		}
	}
	request := requestOf(ctx, req)
	request.Added = h.added
	return request, h.err
}
