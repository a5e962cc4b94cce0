package mcpsdk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/tests/mcptest"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func inMemory(t *testing.T, server *mcp.Server) client { return inMemoryAs(t, server, "") }

func inMemoryAs(t *testing.T, server *mcp.Server, protocol string) client {
	near, far := mcp.NewInMemoryTransports()
	must(server.Connect(t.Context(), far, nil))
	c := must(connectAs(t.Context(), near, protocol))
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func table[In any](context.Context, *mcp.CallToolRequest, In) (*mcp.CallToolResult, *mcptest.Table, error) {
	return nil, mcptest.TableOf(mcptest.Args{N: 1}), nil
}

type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

func TestBearerTokenIsThePrincipal(t *testing.T) {
	server := mcp.NewServer(implementation, nil)
	adder[*mcptest.Table](New(server))("refs", func(_ context.Context, a mcptest.Args) (*mcptest.Result, *mcptest.Table, error) {
		return nil, mcptest.TableOf(a), nil
	}, mcptool.Deltas())
	verify := func(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
		return &auth.TokenInfo{UserID: token, Expiration: time.Now().Add(time.Hour)}, nil
	}
	url := mcptest.Listen(t, auth.RequireBearerToken(verify, nil)(handlerFor(server, true)))

	consumer := delta.NewConsumer[mcptest.Table]()
	for version, user := range []bearer{"first", "first", "second"} {
		c := must(connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: user}}))
		text := must(c.Call(t.Context(), "refs", map[string]any{"n": 40, "version": version, "pack_root": consumer.Root()})).Texts[0]
		must(consumer.Apply([]byte(text)))
		if strings.Contains(text, "delta=true") != (version == 1) {
			t.Errorf("call %d: got %s", version, text)
		}
		must(0, c.Close())
	}
}

func TestCancellationThatCrossesTheReplyResetsTheSession(t *testing.T) {
	server := mcp.NewServer(implementation, nil)
	first, cancel := context.WithCancel(t.Context())
	noticed := make(chan struct{})
	// Added before the adapter's middleware, so it runs after it.
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			result, err := next(ctx, method, req)
			if method == "tools/call" && first.Err() == nil {
				cancel()
				<-noticed
			} else if method == "notifications/cancelled" {
				close(noticed)
			}
			return result, err
		}
	})
	AddTool(New(server), &mcp.Tool{Name: "graph"}, func(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, graph.Payload, error) {
		return nil, graph.Payload{Symbols: []graph.Symbol{{QualifiedName: "a", Kind: "type", Provenance: "p"}}}, nil
	}, mcptool.Session())

	c := inMemoryAs(t, server, "2025-11-25")
	if _, err := c.Call(first, "graph", nil); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the call cancelled", err)
	}
	<-noticed
	if text := must(c.Call(t.Context(), "graph", nil)).Texts[0]; !strings.Contains(text, "@0 type a") {
		t.Errorf("got %s", text)
	}
}

func TestProtocolErrorsAndInputRequestsPassThrough(t *testing.T) {
	server := mcp.NewServer(implementation, nil)
	a := New(server)
	AddTool(a, &mcp.Tool{Name: "refuse"}, func(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, int, error) {
		return nil, 0, &jsonrpc.Error{Code: 42, Message: "refused"}
	})
	AddTool(a, &mcp.Tool{Name: "ask"}, func(_ context.Context, req *mcp.CallToolRequest, _ any) (*mcp.CallToolResult, string, error) {
		if req.Params.RequestState == "" {
			return &mcp.CallToolResult{RequestState: "asked", InputRequests: mcp.InputRequestMap{"sure": &mcp.ElicitParams{Message: "Sure?"}}}, "", nil
		}
		return nil, req.Params.RequestState, nil
	})
	c := inMemory(t, server)
	var refusal *jsonrpc.Error
	if _, err := c.Call(t.Context(), "refuse", nil); !errors.As(err, &refusal) || refusal.Code != 42 {
		t.Errorf("got %v, want error 42", err)
	}
	if got := must(c.Call(t.Context(), "ask", nil)); fmt.Sprint(got.Texts) != "[GCF profile=dense\n=asked\n]" {
		t.Errorf("got %+v", got)
	}
}

func TestPackRootJoinsEveryKindOfSchema(t *testing.T) {
	server := mcp.NewServer(implementation, nil)
	a := New(server, mcptool.Deltas())
	const schema = `{"type":"object","additionalProperties":false}`
	given := &mcp.Tool{Name: "given", InputSchema: json.RawMessage(schema)}
	AddTool(a, given, table[any])
	AddTool(a, &mcp.Tool{Name: "any"}, table[any])
	AddTool(a, &mcp.Tool{Name: "pointer"}, table[*mcptest.Args])
	AddTool(a, &mcp.Tool{Name: "empty"}, table[struct{}])
	AddTool(a, &mcp.Tool{Name: "map"}, table[map[string]any])
	if got := fmt.Sprintf("%s", given.InputSchema); got != schema {
		t.Errorf("the caller's tool now has %s", got)
	}
	c := inMemory(t, server)
	for _, name := range []string{"given", "any", "pointer", "empty", "map"} {
		consumer := delta.NewConsumer[mcptest.Table]()
		must(consumer.Apply([]byte(must(c.Call(t.Context(), name, nil)).Texts[0])))
		if got := must(c.Call(t.Context(), name, map[string]any{"pack_root": consumer.Root()})); !strings.Contains(got.Texts[0], "unchanged=true") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestUnsuitableOptionPanics(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.HasPrefix(got, `mcpsdk: tool "list": mcptool.Session`) {
			t.Errorf("got %s", got)
		}
	}()
	AddTool(New(mcp.NewServer(implementation, nil)), &mcp.Tool{Name: "list"}, table[any], mcptool.Session())
}
