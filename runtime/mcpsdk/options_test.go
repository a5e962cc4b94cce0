package mcpsdk

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/tests/mcpoptiontest"
	"github.com/gcfgen/gcfgen/runtime/internal/tests/mcptest"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func TestOptions(t *testing.T) {
	for _, stateless := range []bool{false, true} {
		t.Run(fmt.Sprint("stateless=", stateless), func(t *testing.T) {
			mcpoptiontest.Run(t, func() mcpoptiontest.Server {
				return &optionServer{server: mcp.NewServer(implementation, &mcp.ServerOptions{PageSize: mcpoptiontest.PageSize}), stateless: stateless}
			}, stateless)
		})
	}
}

func keeping[Out any](a *Adapter, name string, out Out) {
	AddTool(a, &mcp.Tool{Name: name}, func(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, Out, error) {
		return nil, out, nil
	}, mcptool.KeepStructured())
}

func TestKeepStructuredWithInferredSchemas(t *testing.T) {
	server := mcp.NewServer(implementation, nil)
	a := New(server)
	keeping(a, "list", []int{1, 2})
	keeping(a, "nil_map", map[string]int(nil))
	keeping[any](a, "any", "text")
	c := inMemory(t, server)
	for tool, want := range map[string]string{"list": "[1,2]", "nil_map": "{}", "any": `"text"`} {
		got := must(c.CallTool(t.Context(), &mcp.CallToolParams{Name: tool}))
		if len(got.Content) != 1 || string(must(json.Marshal(got.StructuredContent))) != want {
			t.Errorf("%s: got %s; want one block and the structured content %s", tool, must(json.Marshal(got)), want)
		}
	}
}

func TestKeptOutputIsCheckedAgainstItsSchema(t *testing.T) {
	server := mcp.NewServer(implementation, nil)
	tool := &mcp.Tool{Name: "t", OutputSchema: json.RawMessage(`{"type":"object","required":["id"]}`)}
	AddTool(New(server), tool, func(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, map[string]int, error) {
		return nil, map[string]int{"other": 1}, nil
	}, mcptool.KeepStructured())
	if got, err := inMemory(t, server).Call(t.Context(), "t", nil); err == nil || !strings.Contains(err.Error(), "validating tool output") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBudgetCoversAnErrorThatWrapsTheProtocols(t *testing.T) {
	server := mcp.NewServer(implementation, nil)
	AddTool(New(server, mcptool.DefaultBudget(200, nil)), &mcp.Tool{Name: "t"}, func(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, any, error) {
		return nil, nil, fmt.Errorf("upstream: %w", &jsonrpc.Error{Message: strings.Repeat("at frame\n", 1000)})
	})
	if got := must(inMemory(t, server).Call(t.Context(), "t", nil)); !got.IsError || !strings.Contains(got.Texts[0], "Cut to fit") {
		t.Errorf("got %.200v", got)
	}
}

type optionServer struct {
	server    *mcp.Server
	adapter   *Adapter
	stateless bool
	handler   http.Handler
}

func (s *optionServer) Convert(opts ...mcptool.Option) { Convert(s.server, opts...) }
func (s *optionServer) Adapt(opts ...mcptool.Option)   { s.adapter = New(s.server, opts...) }

func (s *optionServer) Add(tool mcpoptiontest.Tool) {
	if tool.TakesMap {
		addTaking[map[string]any](s, tool)
	} else {
		addTaking[mcpoptiontest.Query](s, tool)
	}
}

func addTaking[In any](s *optionServer, tool mcpoptiontest.Tool) {
	own := &mcp.Tool{Name: tool.Name, Meta: tool.Meta, InputSchema: json.RawMessage(tool.Input), OutputSchema: json.RawMessage(tool.Output)}
	typed := func(_ context.Context, req *mcp.CallToolRequest, in In) (*mcp.CallToolResult, mcpoptiontest.Listing, error) {
		out, _ := tool.Run(req.Params.Arguments, in)
		return nil, out, nil
	}
	switch tool.Way {
	case mcpoptiontest.Text:
		mcp.AddTool(s.server, own, func(_ context.Context, req *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
			_, text := tool.Run(req.Params.Arguments, in)
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
		})
	case mcpoptiontest.Structured:
		mcp.AddTool(s.server, own, typed)
	case mcpoptiontest.AddTool:
		AddTool(s.adapter, own, typed, tool.Options...)
	case mcpoptiontest.Wrap:
		listed, handler := Wrap(s.adapter, own, typed, tool.Options...)
		mcp.AddTool(s.server, listed, handler)
	}
}

func (s *optionServer) Connect(t *testing.T) mcpoptiontest.Client {
	if s.handler == nil {
		s.handler = handlerFor(s.server, s.stateless)
	}
	c := must(mcp.NewClient(implementation, nil).Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: mcptest.Listen(t, s.handler)}, nil))
	t.Cleanup(func() { _ = c.Close() })
	return mcpoptiontest.Client{
		Instructions: c.InitializeResult().Instructions,
		List: func(ctx context.Context) (any, error) {
			var tools []*mcp.Tool
			for tool, err := range c.Tools(ctx, nil) {
				if err != nil {
					return nil, err
				}
				tools = append(tools, tool)
			}
			return tools, nil
		},
		Call: func(ctx context.Context, tool string, arguments map[string]any) (any, error) {
			return c.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
		},
	}
}
