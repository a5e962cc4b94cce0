package convert

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	mcpclient "github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	mark3 "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/redis/go-redis/v9"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/mcpgo"
	"github.com/gcfgen/gcfgen/runtime/mcpsdk"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
	"github.com/gcfgen/gcfgen/runtime/redisstore"
)

const userHeader = "X-User"

// cluster is two replicas that share a Redis and nothing else, behind a round-robin.
type cluster struct {
	sdk
	url      string
	redis    *testenv.RedisServer
	hasty    atomic.Bool     // the stores give up soon; otherwise a busy machine must not look like an outage
	reported atomic.Int64    // calls of the stores' hook
	exports  [2]atomic.Int64 // runs of the paged tool's handler, on each replica
}

// sdk makes a replica, which has the converted tools "jobs" and "export" and the typed tool "callers", and a client.
type sdk struct {
	serve   func(texts map[string]func(query) string, typed, converted []mcptool.Option) http.Handler
	connect func(t *testing.T, url string, via *http.Client) toolCaller
}

type toolCaller func(tool string, arguments map[string]any) (text string, isError bool, err error)

func newCluster(t *testing.T, kit sdk) *cluster {
	c := &cluster{sdk: kit, redis: testenv.Redis(t)}
	var replicas [2]*url.URL
	for i := range replicas {
		client := redis.NewClient(&redis.Options{Addr: c.redis.Addr})
		t.Cleanup(func() { _ = client.Close() })
		store := twoSpeeds{&c.hasty, redisstore.New(client, redisstore.Timeout(time.Minute)), redisstore.New(client, redisstore.Timeout(30*time.Millisecond))}
		shared := []mcptool.Option{
			mcptool.UseStore(store, func(context.Context, error) { c.reported.Add(1) }),
			mcptool.Principal(func(_ context.Context, h http.Header) string { return h.Get(userHeader) }),
		}
		converted := append([]mcptool.Option{
			mcptool.DefaultBudget(600, nil),
			mcptool.ForTool("jobs", mcptool.Deltas(), mcptool.Encoding(delta.Key("id"), delta.ReanchorEvery(0))),
		}, shared...)
		replica := httptest.NewServer(kit.serve(map[string]func(query) string{
			"jobs": func(q query) string { return jsonOf(jobsOf(q, fewJobs)) },
			"export": func(q query) string {
				c.exports[i].Add(1)
				return jsonOf(jobsOf(q, manyJobs))
			},
		}, shared, converted))
		t.Cleanup(replica.Close)
		replicas[i] = &url.URL{Scheme: "http", Host: replica.Listener.Addr().String()}
	}
	var turn atomic.Int64
	balancer := httptest.NewServer(&httputil.ReverseProxy{
		Transport: newPool(t),
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(replicas[turn.Add(1)%2]) },
	})
	t.Cleanup(balancer.Close)
	c.url = balancer.URL
	return c
}

func newPool(t *testing.T) *http.Transport {
	pool := new(http.Transport)
	t.Cleanup(pool.CloseIdleConnections)
	return pool
}

func jsonOf(jobs []job) string {
	data, _ := json.Marshal(jobs) // numbers and strings
	return string(data)
}

// twoSpeeds is one store with two timeouts.
type twoSpeeds struct {
	hasty       *atomic.Bool
	slow, quick delta.Store
}

func (s twoSpeeds) now() delta.Store {
	if s.hasty.Load() {
		return s.quick
	}
	return s.slow
}

func (s twoSpeeds) Get(ctx context.Context, scope, name string) ([]byte, error) {
	return s.now().Get(ctx, scope, name)
}

func (s twoSpeeds) Swap(ctx context.Context, scope, name string, old, value []byte) (bool, error) {
	return s.now().Swap(ctx, scope, name, old, value)
}

func (s twoSpeeds) Forget(ctx context.Context, scope string) error { return s.now().Forget(ctx, scope) }

type asUser struct {
	name string
	next http.RoundTripper
}

func (u asUser) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set(userHeader, u.name)
	return u.next.RoundTrip(r)
}

var goSDK = sdk{
	serve: func(texts map[string]func(query) string, typed, converted []mcptool.Option) http.Handler {
		s := mcp.NewServer(&mcp.Implementation{Name: "replica"}, nil)
		for tool, text := range texts {
			mcp.AddTool(s, &mcp.Tool{Name: tool}, func(_ context.Context, _ *mcp.CallToolRequest, q query) (*mcp.CallToolResult, any, error) {
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text(q)}}}, nil, nil
			})
		}
		mcpsdk.Convert(s, converted...)
		mcpsdk.AddTool(mcpsdk.New(s, typed...), &mcp.Tool{Name: "callers"},
			func(_ context.Context, _ *mcp.CallToolRequest, q query) (*mcp.CallToolResult, graph.Payload, error) {
				return nil, callersOf(q), nil
			}, mcptool.Session())
		return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, &mcp.StreamableHTTPOptions{Stateless: true})
	},
	connect: func(t *testing.T, url string, via *http.Client) toolCaller {
		session, err := mcp.NewClient(&mcp.Implementation{Name: "visitor"}, nil).Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: url, HTTPClient: via}, nil)
		must(t, err)
		t.Cleanup(func() { _ = session.Close() })
		return func(tool string, arguments map[string]any) (string, bool, error) {
			result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
			if err != nil || len(result.Content) != 1 {
				return "", false, fmt.Errorf("got %+v, %w; want one block", result, err)
			}
			return result.Content[0].(*mcp.TextContent).Text, result.IsError, nil
		}
	},
}

var mcpGo = sdk{
	serve: func(texts map[string]func(query) string, typed, converted []mcptool.Option) http.Handler {
		s := server.NewMCPServer("replica", "1")
		for tool, text := range texts {
			s.AddTool(mark3.NewTool(tool, mark3.WithInputSchema[query]()), mark3.NewTypedToolHandler(func(_ context.Context, _ mark3.CallToolRequest, q query) (*mark3.CallToolResult, error) {
				return mark3.NewToolResultText(text(q)), nil
			}))
		}
		mcpgo.Convert(s, converted...)
		mcpgo.AddTool(mcpgo.New(s, typed...), mark3.NewTool("callers", mark3.WithInputSchema[query]()),
			mcpgo.Structured(func(_ context.Context, _ mark3.CallToolRequest, q query) (graph.Payload, error) {
				return callersOf(q), nil
			}), mcptool.Session())
		return server.NewStreamableHTTPServer(s, server.WithStateLess(true))
	},
	connect: func(t *testing.T, url string, via *http.Client) toolCaller {
		client, err := mcpclient.NewStreamableHttpClient(url, transport.WithHTTPBasicClient(via))
		must(t, err)
		t.Cleanup(func() { _ = client.Close() })
		must(t, client.Start(t.Context()))
		_, err = client.Initialize(t.Context(), mark3.InitializeRequest{Params: mark3.InitializeParams{ClientInfo: mark3.Implementation{Name: "visitor", Version: "1"}}})
		must(t, err)
		return func(tool string, arguments map[string]any) (string, bool, error) {
			result, err := client.CallTool(t.Context(), mark3.CallToolRequest{Params: mark3.CallToolParams{Name: tool, Arguments: arguments}})
			if err != nil || len(result.Content) != 1 {
				return "", false, fmt.Errorf("got %+v, %w; want one block", result, err)
			}
			return result.Content[0].(mark3.TextContent).Text, result.IsError, nil
		}
	},
}
