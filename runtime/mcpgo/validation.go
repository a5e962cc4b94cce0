package mcpgo

import (
	"cmp"
	"context"
	"reflect"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
)

// Under server.WithInputSchemaValidation, a call is checked against its tool's schema before any middleware
// runs, which may refuse the added arguments. So a hook hides them, and middleware puts them back. A hook cannot
// change the context, so in between they are in a copy of the request's _meta.

// hidden has the JSON of those arguments by name. No client can send a value of this type.
type hidden struct {
	values  map[string]string
	hadMeta bool
}

const hiddenKey = "gcfgen/arguments"

// has reports whether a validator of the server is on. The SDK does not export that.
func has(s *server.MCPServer, validator string) bool {
	field := reflect.ValueOf(s).Elem().FieldByName(validator)
	return field.IsValid() && !field.IsZero()
}

func hide(s *server.MCPServer, arguments mcpwire.Arguments, req *mcp.CallToolRequest) {
	names := added(arguments, req)
	if len(names) == 0 || !has(s, "inputValidator") {
		return
	}
	given, h := mcpwire.Split(string(rawArguments(req))), hidden{map[string]string{}, req.Params.Meta != nil}
	for _, name := range names {
		h.values[name] = cmp.Or(given.Get(name), "null")
		set(req, name, "")
	}
	meta := *cmp.Or(req.Params.Meta, new(mcp.Meta))
	meta.AdditionalFields, req.Params.Meta = with(meta.AdditionalFields, hiddenKey, h), &meta
}

func restore(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		meta := *cmp.Or(req.Params.Meta, new(mcp.Meta)) // with what earlier middleware has added
		if h, ok := meta.AdditionalFields[hiddenKey].(hidden); ok {
			meta.AdditionalFields, req.Params.Meta = with(meta.AdditionalFields, hiddenKey, nil), &meta
			if !h.hadMeta && meta.ProgressToken == nil && len(meta.AdditionalFields) == 0 {
				req.Params.Meta = nil
			}
			for name, value := range h.values {
				set(&req, name, value)
			}
		}
		return next(ctx, req)
	}
}
