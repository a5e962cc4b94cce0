package mcpgo

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func TestServerKeepsItsHooks(t *testing.T) {
	hooks, registered := new(server.Hooks), 0
	hooks.AddOnRegisterSession(func(context.Context, server.ClientSession) { registered++ })
	s := server.NewMCPServer("test", "1", server.WithHooks(hooks))
	a := New(s)
	err := s.RegisterSession(t.Context(), server.NewInProcessSession("id", nil))
	if isNew := a.replies.Open("id"); err != nil || registered != 1 || isNew {
		t.Errorf("got %d calls of the hook, an unknown connection %v, %v", registered, isNew, err)
	}
}

func TestProtocolErrorsAndInputRequestsPassThrough(t *testing.T) {
	s := server.NewMCPServer("test", "1")
	a := New(s)
	AddTool(a, mcp.NewTool("refuse"), Structured(func(context.Context, mcp.CallToolRequest, any) (int, error) {
		return 0, mcp.URLElicitationRequiredError{}
	}))
	AddTool(a, mcp.NewTool("ask"), func(context.Context, mcp.CallToolRequest, any) (*mcp.CallToolResult, int, error) {
		return &mcp.CallToolResult{Result: mcp.Result{ResultType: mcp.ResultTypeInputRequired}}, 0, nil
	})
	if _, err := s.GetTool("refuse").Handler(t.Context(), mcp.CallToolRequest{}); !errors.As(err, new(mcp.URLElicitationRequiredError)) {
		t.Errorf("got %v, want the handler's error", err)
	}
	if got, err := s.GetTool("ask").Handler(t.Context(), mcp.CallToolRequest{}); err != nil || !got.NeedsInput() || len(got.Content) != 0 {
		t.Errorf("got %+v, %v; want only a request for input", got, err)
	}
}

func TestUnsuitableOptionPanics(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.HasPrefix(got, `mcpgo: tool "count": `) {
			t.Errorf("got %s", got)
		}
	}()
	count := func(context.Context, mcp.CallToolRequest, any) (int, error) { return 0, nil }
	AddTool(New(server.NewMCPServer("test", "1")), mcp.NewTool("count"), Structured(count), mcptool.Session())
}

func TestDeltasKeepTheStrictDefault(t *testing.T) {
	s := server.NewMCPServer("test", "1", server.WithStrictInputSchemaDefault())
	tool := mcp.NewTool("count", mcp.WithString("of"))
	AddTool(New(s), tool, Structured(func(context.Context, mcp.CallToolRequest, any) (int, error) { return 0, nil }), mcptool.Deltas())
	got := s.GetTool("count").Tool.InputSchema
	if got.AdditionalProperties != false || len(got.Properties) != 3 || len(tool.InputSchema.Properties) != 1 {
		t.Errorf("got %+v from %+v", got, tool.InputSchema)
	}
}
