package mcpgo

import (
	"context"
	"encoding/json"
	"net/http"
	"testing"

	mcpclient "github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/internal/tests/mcpoptiontest"
	"github.com/gcfgen/gcfgen/runtime/internal/tests/mcptest"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func TestOptions(t *testing.T) {
	for name, setup := range map[string]optionServer{
		"stateful":              {protocol: withSessions},
		"stateless,raw-schemas": {protocol: withoutSessions, rawSchemas: true},
	} {
		t.Run(name, func(t *testing.T) {
			mcpoptiontest.Run(t, func() mcpoptiontest.Server {
				s := setup
				s.server = server.NewMCPServer("test", "1", server.WithToolCapabilities(false), server.WithPaginationLimit(mcpoptiontest.PageSize),
					server.WithInputSchemaValidation(), server.WithOutputSchemaValidation())
				s.handler = server.NewStreamableHTTPServer(s.server, server.WithStateful(true))
				return &s
			}, setup.protocol == withoutSessions)
		})
	}
}

type optionServer struct {
	protocol   string
	rawSchemas bool // the SDK has two fields for an input schema
	server     *server.MCPServer
	adapter    *Adapter
	handler    http.Handler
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
	own := mcp.Tool{Name: tool.Name, RawOutputSchema: tool.Output}
	if tool.Meta != nil {
		own.Meta = mcp.NewMetaFromMap(tool.Meta)
	}
	if s.rawSchemas {
		own.RawInputSchema = tool.Input
	} else if err := json.Unmarshal(tool.Input, &own.InputSchema); err != nil {
		panic(err)
	}
	run := func(req mcp.CallToolRequest, in In) (mcpoptiontest.Listing, string) {
		return tool.Run(req.Params.RawArguments, req.GetArguments(), in)
	}
	typed := func(_ context.Context, req mcp.CallToolRequest, in In) (mcpoptiontest.Listing, error) {
		out, _ := run(req, in)
		return out, nil
	}
	switch tool.Way {
	case mcpoptiontest.Text:
		s.server.AddTool(own, mcp.NewTypedToolHandler(func(_ context.Context, req mcp.CallToolRequest, in In) (*mcp.CallToolResult, error) {
			_, text := run(req, in)
			return mcp.NewToolResultText(text), nil
		}))
	case mcpoptiontest.Structured:
		s.server.AddTool(own, mcp.NewStructuredToolHandler(typed))
	case mcpoptiontest.AddTool:
		AddTool(s.adapter, own, Structured(typed), tool.Options...)
	case mcpoptiontest.Wrap:
		s.server.AddTools(Wrap(s.adapter, own, Structured(typed), tool.Options...))
	}
}

func (s *optionServer) Connect(t *testing.T) mcpoptiontest.Client {
	tr, err := transport.NewStreamableHTTP(mcptest.Listen(t, s.handler))
	if err != nil {
		t.Fatal(err)
	}
	c, err := connect(t.Context(), tr, mcpclient.WithProtocolVersion(s.protocol))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return mcpoptiontest.Client{
		Instructions: c.instructions,
		List:         c.List,
		Call: func(ctx context.Context, tool string, arguments map[string]any) (any, error) {
			if arguments == nil {
				arguments = map[string]any{} // newer servers refuse null
			}
			return c.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: arguments}})
		},
	}
}
