package mcpgo

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"os"
	"testing"
	"time"

	mcpclient "github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/tests/mcptest"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func TestMain(m *testing.M) {
	mcptest.Main(m, func() error { return server.ServeStdio(newServer()) })
}

const withSessions, withoutSessions = "2025-11-25", "2026-07-28"

func TestScenario(t *testing.T) {
	mcptest.Run(t,
		mcptest.Transport{Name: "stdio", Process: true, Start: stdio(withoutSessions)},
		mcptest.Transport{Name: "stdio-" + withSessions, Process: true, Tasks: true, Start: stdio(withSessions)},
		mcptest.Transport{Name: "stateful", HTTP: true, Tasks: true, Start: streamable(withSessions, server.WithStateful(true))},
		mcptest.Transport{Name: "stateless", HTTP: true, Stateless: true, Tasks: true, Start: streamable(withSessions, server.WithStateLess(true))},
		mcptest.Transport{Name: "stateful-" + withoutSessions, HTTP: true, Stateless: true, Start: streamable(withoutSessions, server.WithStateful(true))},
	)
}

func newServer() *server.MCPServer {
	s := server.NewMCPServer("test", "1", server.WithInputSchemaValidation(),
		server.WithToolResultSizeLimit(mcptest.SizeLimit), server.WithTaskCapabilities(true, true, true))
	opts, addTools := mcptest.Options()
	a := New(s, opts...)
	addTools(mcptest.Server{AddTable: adder[*mcptest.Table](a), AddGraph: adder[graph.Payload](a), AddAny: adder[any](a)})
	s.Use(detachTasks)
	return s
}

// detachTasks lets a task outlast the request that started it. Otherwise it would mostly pass for a cancelled call.
func detachTasks(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if req.Params.Task != nil {
			ctx = context.WithoutCancel(ctx)
		}
		return next(ctx, req)
	}
}

func adder[Out any](a *Adapter) func(string, mcptest.Handler[Out], ...mcptool.Option) {
	return func(name string, handler mcptest.Handler[Out], opts ...mcptool.Option) {
		input := mcp.WithInputSchema[mcptest.Args]()
		if name == "other_refs" { // the SDK has a second field for a schema that is built from options
			input = mcp.WithInteger("n")
		}
		tool := mcp.NewTool(name, input, mcp.WithOutputSchema[mcptest.Table](), mcp.WithTaskSupport(mcp.TaskSupportOptional))
		AddTool(a, tool, func(ctx context.Context, _ mcp.CallToolRequest, args mcptest.Args) (*mcp.CallToolResult, Out, error) {
			own, out, err := handler(ctx, args)
			if own == nil {
				return nil, out, err
			}
			result := mcp.NewToolResultText(own.Texts[0])
			if result.IsError = own.IsError; own.Structured {
				result.StructuredContent = map[string]bool{"own": true}
			}
			return result, out, err
		}, opts...)
	}
}

func stdio(protocol string) func(*testing.T) mcptest.Dial {
	return func(*testing.T) mcptest.Dial {
		return func(ctx context.Context, _ *http.Client) (mcptest.Client, error) {
			return connect(ctx, transport.NewStdio(os.Args[0], nil, mcptest.ServeArgument), mcpclient.WithProtocolVersion(protocol))
		}
	}
}

func streamable(protocol string, mode server.StreamableHTTPOption) func(*testing.T) mcptest.Dial {
	return func(t *testing.T) mcptest.Dial {
		url := mcptest.Listen(t, server.NewStreamableHTTPServer(newServer(), mode))
		return func(ctx context.Context, via *http.Client) (mcptest.Client, error) {
			tr, err := transport.NewStreamableHTTP(url, transport.WithHTTPBasicClient(via))
			if err != nil {
				return nil, err
			}
			return connect(ctx, tr, mcpclient.WithProtocolVersion(protocol))
		}
	}
}

type client struct {
	*mcpclient.Client
	instructions string
}

func connect(ctx context.Context, tr transport.Interface, opts ...mcpclient.ClientOption) (client, error) {
	c := mcpclient.NewClient(tr, opts...)
	if err := c.Start(ctx); err != nil {
		return client{}, err
	}
	result, err := c.Initialize(ctx, mcp.InitializeRequest{Params: mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "test", Version: "1"}}})
	if err != nil {
		return client{}, err
	}
	return client{c, result.Instructions}, nil
}

func (c client) List(ctx context.Context) (any, error) {
	listed, err := c.ListTools(ctx, mcp.ListToolsRequest{})
	if err != nil {
		return nil, err
	}
	return listed.Tools, nil
}

func (c client) Call(ctx context.Context, tool string, arguments map[string]any) (mcptest.Result, error) {
	got, err := c.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: arguments}})
	if err != nil {
		return mcptest.Result{}, err
	}
	return mcptest.Result{Texts: textsIn(got.Content), IsError: got.IsError, Structured: got.StructuredContent != nil}, nil
}

func textsIn(blocks []mcp.Content) (texts []string) {
	for _, block := range blocks {
		texts = append(texts, block.(mcp.TextContent).Text)
	}
	return texts
}

// StartTask uses the client's transport, since CallTool refuses a reply that has no content.
func (c client) StartTask(ctx context.Context, tool string, arguments map[string]any) (string, error) {
	reply, err := c.GetTransport().SendRequest(ctx, transport.JSONRPCRequest{
		JSONRPC: mcp.JSONRPC_VERSION, ID: mcp.NewRequestId(rand.Text()), Method: string(mcp.MethodToolsCall),
		Params: mcp.CallToolParams{Name: tool, Arguments: arguments, Task: new(mcp.TaskParams)},
	})
	if err != nil {
		return "", err
	}
	if reply.Error != nil {
		return "", reply.Error.AsError()
	}
	var created mcp.CreateTaskResult
	err = json.Unmarshal(reply.Result, &created)
	return created.Task.TaskId, err
}

func (c client) AwaitTask(ctx context.Context, id string) error {
	_, err := c.WaitForTask(ctx, mcp.GetTaskRequest{Params: mcp.GetTaskParams{TaskId: id}}, time.Millisecond)
	return err
}

func (c client) TaskResult(ctx context.Context, id string) (mcptest.Result, error) {
	got, err := c.Client.TaskResult(ctx, mcp.TaskResultRequest{Params: mcp.TaskResultParams{TaskId: id}})
	if err != nil {
		return mcptest.Result{}, err
	}
	return mcptest.Result{Texts: textsIn(got.Content), IsError: got.IsError, Structured: got.StructuredContent != nil}, nil
}
