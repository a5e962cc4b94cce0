package mcpgo

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
)

// convertTasks converts the results of the tools added with AddTaskTool as they are fetched, since no
// middleware reaches their handlers.
func (c converter) convertTasks() {
	var calls mcpwire.Waiting[mcpwire.Request]
	hooks := c.server.GetHooks()
	hooks.AddAfterCallTool(func(ctx context.Context, _ any, req *mcp.CallToolRequest, result any) {
		if created, ok := result.(*mcp.CreateTaskResult); ok && created != nil {
			if tool, _, _ := c.find(ctx, req.Params.Name); tool == nil {
				calls.Put(created.Task.TaskId, requestOf(ctx, req))
			}
		}
	})
	hooks.AddAfterTaskResult(func(ctx context.Context, _ any, req *mcp.TaskResultRequest, result *mcp.TaskResultResult) {
		call := calls.Get(req.Params.TaskId)
		rules := c.For(call.Tool)
		if call.Tool == "" || rules == nil || result == nil {
			return
		}
		// The pages are for whoever fetches the result.
		request := requestOf(ctx, &mcp.CallToolRequest{Header: req.Header, Params: mcp.CallToolParams{Name: call.Tool, RawArguments: call.Arguments}})
		own := mcp.CallToolResult{Result: result.Result, Content: result.Content, StructuredContent: result.StructuredContent, IsError: result.IsError}
		sent := rewrite(ctx, rules, request, own, nil)
		result.Content, result.StructuredContent, result.IsError = sent.Content, sent.StructuredContent, sent.IsError
	})
}
