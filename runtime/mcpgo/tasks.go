package mcpgo

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
)

// convertTasks converts the results of the tools added with AddTaskTool as they are fetched, since no
// middleware reaches their handlers.
func (c converter) convertTasks() {
	var tools reply.Waiting[string]
	hooks := c.server.GetHooks()
	hooks.AddAfterCallTool(func(ctx context.Context, _ any, req *mcp.CallToolRequest, result any) {
		created, ok := result.(*mcp.CreateTaskResult)
		if tool := req.Params.Name; ok && created != nil && c.find(ctx, tool) == nil && c.For(tool) != nil {
			tools.Put(created.Task.TaskId, tool)
		}
	})
	hooks.AddAfterTaskResult(func(ctx context.Context, _ any, req *mcp.TaskResultRequest, result *mcp.TaskResultResult) {
		tool := tools.Get(req.Params.TaskId, "")
		rules := c.For(tool)
		if tool == "" || rules == nil || result == nil || result.IsError {
			return
		}
		request := requestOf(ctx, c.Server, mcp.CallToolRequest{Header: req.Header}, reply.Added{})
		sent := rewrite(ctx, rules, tool, request, mcp.CallToolResult{Content: result.Content, StructuredContent: result.StructuredContent})
		result.Content, result.StructuredContent, result.IsError = sent.Content, sent.StructuredContent, sent.IsError
	})
}
