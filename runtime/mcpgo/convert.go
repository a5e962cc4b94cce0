package mcpgo

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Convert makes every tool of a server, those added later too, answer in GCF where it returns JSON
// and GCF takes fewer tokens. Structured content becomes text, and output schemas are not listed.
// Prose, errors, other content and the tools added with [AddTool] pass through. A tool added with the
// server's AddTaskTool is converted each time its result is fetched, and gets no added arguments.
//
// Call it once, before the server takes connections; it adds to the server's hooks. Middleware that was
// added earlier sees the GCF, and only its changes to the context reach mcptool.Principal.
// It panics if an option needs AddTool.
func Convert(s *server.MCPServer, opts ...mcptool.Option) {
	replies, err := reply.NewConverter[string](opts, reply.Adapted(s))
	if err != nil {
		panic("mcpgo.Convert: " + err.Error())
	}
	c := converter{replies, s}
	watchConnections(s, replies.Server)
	s.GetHooks().AddBeforeCallTool(c.hideArguments)
	server.WithToolFilter(c.listed)(s)
	s.Use(c.convert)
	c.convertTasks()
	servePages(s, replies.Server)
}

type converter struct {
	*reply.Converter[string]
	server *server.MCPServer
}

// find returns a tool as it was registered, or nil if middleware does not reach it.
func (c converter) find(ctx context.Context, name string) *server.ServerTool {
	if session, ok := server.ClientSessionFromContext(ctx).(server.SessionWithTools); ok {
		if tool, ok := session.GetSessionTools()[name]; ok {
			return &tool
		}
	}
	return c.server.GetTool(name)
}

// arguments returns those that are added to a tool.
func (c converter) arguments(ctx context.Context, name string) reply.Arguments {
	if rules := c.For(name); rules.AddsArguments() {
		if own := c.find(ctx, name); own != nil {
			return rules.Arguments(inputSchema(&own.Tool))
		}
	}
	return nil
}

func (c converter) listed(ctx context.Context, tools []mcp.Tool) []mcp.Tool {
	tools = slices.Clone(tools)
	for i, tool := range tools {
		_ = editSchemas(&tools[i], c.For(tool.Name), c.arguments(ctx, tool.Name)) // a schema that is no object stays as it is
	}
	return tools
}

// taken is what hideArguments has removed from a request. A hook cannot change the context, so it
// travels to the middleware in a copy of the request's _meta.
type taken struct {
	added   reply.Added
	err     error
	hadMeta bool
}

const takenKey = "com.github.gcfgen/taken"

// hideArguments keeps the added arguments from the server, which checks a call against the tool's own
// schema before any middleware runs.
func (c converter) hideArguments(ctx context.Context, _ any, req *mcp.CallToolRequest) {
	arguments := c.arguments(ctx, req.Params.Name)
	if arguments == nil {
		return
	}
	t := taken{hadMeta: req.Params.Meta != nil}
	t.added, t.err = take(arguments, req)
	meta, fields := *cmp.Or(req.Params.Meta, new(mcp.Meta)), map[string]any{}
	maps.Copy(fields, meta.AdditionalFields)
	fields[takenKey], meta.AdditionalFields = t, fields
	req.Params.Meta = &meta
}

// added returns the values of the added arguments, and leaves the request as the handler is to see it.
func (c converter) added(ctx context.Context, req *mcp.CallToolRequest) (reply.Added, error) {
	if meta := req.Params.Meta; meta != nil {
		if t, ok := meta.AdditionalFields[takenKey].(taken); ok {
			own := *meta // with what earlier middleware has added
			own.AdditionalFields, req.Params.Meta = maps.Clone(meta.AdditionalFields), &own
			delete(own.AdditionalFields, takenKey)
			if !t.hadMeta && own.ProgressToken == nil && len(own.AdditionalFields) == 0 {
				req.Params.Meta = nil
			}
			return t.added, t.err
		}
	}
	return take(c.arguments(ctx, req.Params.Name), req) // the server's hooks have been replaced
}

func (c converter) convert(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		tool := req.Params.Name
		rules := c.For(tool)
		if rules == nil {
			return next(ctx, req)
		}
		added, err := c.added(ctx, &req)
		if err != nil {
			return mcp.NewToolResultError(err.Error()), nil
		}
		own, err := next(ctx, req)
		if err != nil || own == nil || own.IsError || own.NeedsInput() {
			return own, err
		}
		return rewrite(ctx, rules, tool, requestOf(ctx, c.Server, req, added), *own), nil
	}
}

// rewrite changes a copy, since a handler may return the same result again.
func rewrite(ctx context.Context, rules *reply.Rules, tool string, request reply.Request, result mcp.CallToolResult) *mcp.CallToolResult {
	structured := result.StructuredContent
	if len(result.RawStructuredContent) > 0 {
		structured = result.RawStructuredContent
	}
	texts, err := rules.Rewrite(ctx, tool, request, reply.Blocks(result.Content, textOf), structured)
	if err != nil {
		return mcp.NewToolResultError(err.Error())
	}
	result.Content = reply.WithTexts(result.Content, texts, textOf, func(content mcp.Content, text string) mcp.Content {
		block, ok := textBlock(content)
		if !ok {
			return mcp.NewTextContent(text)
		}
		block.Text = text
		return block
	})
	if rules.DropsStructured() {
		result.StructuredContent, result.RawStructuredContent = nil, nil
	}
	return &result
}

// textBlock returns a copy of a text block, which a handler may give by value or by pointer.
func textBlock(content mcp.Content) (block mcp.TextContent, ok bool) {
	if pointer, ok := content.(*mcp.TextContent); ok && pointer != nil {
		return *pointer, true
	}
	block, ok = content.(mcp.TextContent)
	return block, ok
}

func textOf(content mcp.Content) (_ string, ok bool) {
	block, ok := textBlock(content)
	return block.Text, ok
}
