package mcpgo

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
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

func TestBudgetCoversErrorsAndResources(t *testing.T) {
	long, budget := strings.Repeat("at handler (server.go:10)\n", 2000), mcptool.DefaultBudget(500, nil)
	s := server.NewMCPServer("test", "1")
	Convert(s, budget)
	for name, result := range map[string]*mcp.CallToolResult{
		"error":    mcp.NewToolResultError(long),
		"resource": mcp.NewToolResultResource("The log:", mcp.TextResourceContents{URI: "file:///log", Text: long}),
	} {
		s.AddTool(mcp.NewTool(name), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return result, nil })
	}
	AddTool(New(s, budget), mcp.NewTool("typed_error"), Structured(func(context.Context, mcp.CallToolRequest, any) (int, error) { return 0, errors.New(long) }))
	c, err := connect(t.Context(), transport.NewInProcessTransport(s))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	for tool, want := range map[string]string{"error": `"isError":true`, "typed_error": `"isError":true`, "resource": "file:///log"} {
		result, err := c.CallTool(t.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool}})
		got, _ := json.Marshal(result)
		if text := string(got); err != nil || len(text) > 3000 || !strings.Contains(text, want) || !strings.Contains(text, "gcf_read_more") {
			t.Errorf("%s: got %.3000s, %v", tool, text, err)
		}
	}
}
