package mcpsdk

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/tests/mcptest"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

var implementation = &mcp.Implementation{Name: "test", Version: "1"}

func TestMain(m *testing.M) {
	mcptest.Main(m, func() error { return newServer().Run(context.Background(), &mcp.StdioTransport{}) })
}

func TestScenario(t *testing.T) {
	mcptest.Run(t,
		mcptest.Transport{Name: "stdio", Process: true, Start: stdio("")},
		mcptest.Transport{Name: "stdio-2025-11-25", Process: true, Start: stdio("2025-11-25")},
		mcptest.Transport{Name: "stateful", HTTP: true, Start: streamable(false)},
		mcptest.Transport{Name: "stateless", HTTP: true, Stateless: true, Start: streamable(true)},
	)
}

func newServer() *mcp.Server {
	server := mcp.NewServer(implementation, nil)
	opts, addTools := mcptest.Options()
	a := New(server, opts...)
	addTools(mcptest.Server{AddTable: adder[*mcptest.Table](a), AddGraph: adder[graph.Payload](a), AddAny: adder[any](a)})
	server.AddReceivingMiddleware(limitSize)
	return server
}

// limitSize stands in for a limit on results, which the SDK lacks.
func limitSize(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		if called, ok := result.(*mcp.CallToolResult); ok && called != nil {
			if data, _ := json.Marshal(called); len(data) > mcptest.SizeLimit {
				return toolError(errors.New("the result exceeds the limit")), nil
			}
		}
		return result, err
	}
}

func adder[Out any](a *Adapter) func(string, mcptest.Handler[Out], ...mcptool.Option) {
	return func(name string, handler mcptest.Handler[Out], opts ...mcptool.Option) {
		tool := &mcp.Tool{Name: name, OutputSchema: map[string]any{"type": "object"}}
		AddTool(a, tool, func(ctx context.Context, _ *mcp.CallToolRequest, args mcptest.Args) (*mcp.CallToolResult, Out, error) {
			own, out, err := handler(ctx, args)
			if own == nil {
				return nil, out, err
			}
			result := &mcp.CallToolResult{IsError: own.IsError, Content: []mcp.Content{&mcp.TextContent{Text: own.Texts[0]}}}
			if own.Structured {
				result.StructuredContent = map[string]bool{"own": true}
			}
			return result, out, err
		}, opts...)
	}
}

func stdio(protocol string) func(*testing.T) mcptest.Dial {
	return func(*testing.T) mcptest.Dial {
		return func(ctx context.Context, _ *http.Client) (mcptest.Client, error) {
			return connectAs(ctx, &mcp.CommandTransport{Command: exec.Command(os.Args[0], mcptest.ServeArgument)}, protocol)
		}
	}
}

func streamable(stateless bool) func(*testing.T) mcptest.Dial {
	return func(t *testing.T) mcptest.Dial {
		url := mcptest.Listen(t, handlerFor(newServer(), stateless))
		return func(ctx context.Context, via *http.Client) (mcptest.Client, error) {
			return connect(ctx, &mcp.StreamableClientTransport{Endpoint: url, HTTPClient: via})
		}
	}
}

func handlerFor(server *mcp.Server, stateless bool) http.Handler {
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: stateless})
}

type client struct{ *mcp.ClientSession }

func connect(ctx context.Context, transport mcp.Transport) (client, error) {
	return connectAs(ctx, transport, "")
}

// connectAs asks for a version of the protocol, or for the newest if that is empty.
func connectAs(ctx context.Context, transport mcp.Transport, protocol string) (client, error) {
	accept := func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		return &mcp.ElicitResult{Action: "accept"}, nil
	}
	session, err := mcp.NewClient(implementation, &mcp.ClientOptions{ElicitationHandler: accept}).Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
	return client{session}, err
}

func (c client) List(ctx context.Context) (any, error) {
	listed, err := c.ListTools(ctx, nil)
	if err != nil {
		return nil, err
	}
	return listed.Tools, nil
}

func (c client) Call(ctx context.Context, tool string, arguments map[string]any) (mcptest.Result, error) {
	got, err := c.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return mcptest.Result{}, err
	}
	result := mcptest.Result{IsError: got.IsError, Structured: got.StructuredContent != nil}
	for _, content := range got.Content {
		result.Texts = append(result.Texts, content.(*mcp.TextContent).Text)
	}
	return result, nil
}
