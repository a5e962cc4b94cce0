package mcpgo

import (
	"context"
	"encoding/json"
	"testing"

	mcpclient "github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/internal/tests/mcptest"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func TestConvert(t *testing.T) {
	mcptest.CheckConversions(t, converted(t, func(s *server.MCPServer, tool mcp.Tool, result *mcp.CallToolResult) {
		s.AddTool(tool, func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return result, nil })
	}))
}

func TestConvertTaskTools(t *testing.T) {
	mcptest.CheckConversions(t, asTasks{converted(t, func(s *server.MCPServer, tool mcp.Tool, result *mcp.CallToolResult) {
		s.AddTaskTool(tool, func(context.Context, mcp.CallToolRequest) (*mcp.CreateTaskResult, error) {
			return &mcp.CreateTaskResult{Content: result.Content, StructuredContent: result.StructuredContent, IsError: result.IsError}, nil
		})
	}, mcpclient.WithProtocolVersion(withSessions))})
}

// asTasks makes each call a task, and fetches its result twice.
type asTasks struct{ client }

func (c asTasks) Call(ctx context.Context, tool string, arguments map[string]any) (mcptest.Result, error) {
	id, err := c.StartTask(ctx, tool, arguments)
	if err == nil {
		_, err = c.TaskResult(ctx, id)
	}
	if err != nil {
		return mcptest.Result{}, err
	}
	return c.TaskResult(ctx, id)
}

func converted(t *testing.T, add func(*server.MCPServer, mcp.Tool, *mcp.CallToolResult), opts ...mcpclient.ClientOption) client {
	t.Helper()
	s := server.NewMCPServer("test", "1", server.WithOutputSchemaValidation(), server.WithTaskCapabilities(true, true, true))
	Convert(s, mcptest.ConvertOptions()...)
	orTask := mcp.WithTaskSupport(mcp.TaskSupportOptional)
	for _, c := range mcptest.Conversions() {
		result := &mcp.CallToolResult{IsError: c.Own.IsError, Content: []mcp.Content{}}
		for _, text := range c.Own.Texts {
			result.Content = append(result.Content, mcp.NewTextContent(text))
		}
		if c.Own.Structured {
			result.StructuredContent = mcptest.Listing
		}
		add(s, mcp.NewTool(c.Tool, orTask, mcp.WithRawOutputSchema(json.RawMessage(`{"type":"object"}`))), result)
	}
	AddTool(New(s), mcp.NewTool("adapted", orTask), Structured(func(context.Context, mcp.CallToolRequest, any) (any, error) {
		return mcptest.Listing, nil
	}), mcptool.JSON())
	c, err := connect(t.Context(), transport.NewInProcessTransport(s), opts...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}
