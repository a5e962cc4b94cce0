// Package mcptest is the end-to-end scenario of the MCP adapters: one set of tools and of checks,
// which each adapter's tests run with their SDK's own server and client.
package mcptest

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// UserHeader carries the principal of a request.
const UserHeader = "X-User"

// Result is a tool's result, whatever the SDK.
type Result struct {
	Texts      []string
	IsError    bool
	Structured bool // it has structured content
}

// Handler is a typed handler, whatever the SDK.
type Handler[Out any] func(context.Context, Args) (*Result, Out, error)

// Server is an SDK's server with its adapter. A method cannot be generic, so each type has one.
// Each declares the tool with an output schema, which the adapter has to drop.
type Server struct {
	AddTable func(string, Handler[*Table], ...mcptool.Option)
	AddGraph func(string, Handler[graph.Payload], ...mcptool.Option)
	AddAny   func(string, Handler[any], ...mcptool.Option)
}

// Client is an SDK's client, connected.
type Client interface {
	// List returns a value whose JSON is a list of tools.
	List(ctx context.Context) (any, error)
	Call(ctx context.Context, tool string, arguments map[string]any) (Result, error)
	Close() error
}

// TaskClient is the Client of a transport that has tasks.
type TaskClient interface {
	StartTask(ctx context.Context, tool string, arguments map[string]any) (id string, err error)
	// AwaitTask returns once a task has ended, without fetching its result.
	AwaitTask(ctx context.Context, id string) error
	TaskResult(ctx context.Context, id string) (Result, error)
}

// Dial connects a client. Over HTTP it sends its requests through via.
type Dial func(ctx context.Context, via *http.Client) (Client, error)

// Transport is one way to run a server.
type Transport struct {
	Name string
	// Start runs a server that has the options and tools of [Options], until the test ends.
	Start func(t *testing.T) Dial

	HTTP      bool
	Stateless bool // no connection outlasts a request
	Process   bool // each client starts a server of its own
	Tasks     bool // its client is a [TaskClient]
}

// Listen serves h on a free loopback port until the test ends, and returns its URL.
func Listen(t *testing.T, h http.Handler) string {
	s := httptest.NewServer(h)
	t.Cleanup(s.Close)
	return s.URL
}

// ServeArgument makes a test binary serve on stdio.
const ServeArgument = "serve-stdio"

// Main runs the tests, or serve if the binary was started with [ServeArgument].
func Main(m *testing.M, serve func() error) {
	if len(os.Args) != 2 || os.Args[1] != ServeArgument {
		// Otherwise the race detector holds up the end of each server by a second.
		_ = os.Setenv("GORACE", os.Getenv("GORACE")+" atexit_sleep_ms=0")
		os.Exit(m.Run())
	}
	if err := serve(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Run runs each check that applies to a transport, on a server of its own.
func Run(t *testing.T, transports ...Transport) {
	for _, tr := range transports {
		for _, check := range []struct {
			name    string
			run     func(*scene)
			applies bool
		}{
			{"Listing", listing, true},
			{"Results", results, true},
			{"Layouts", layouts, true},
			{"Fallbacks", fallbacks, true},
			{"Budget", budget, true},
			{"Deltas", deltas, true},
			{"Session", session, true},
			{"Unsent", unsent, true},
			{"Undelivered", undelivered, true},
			{"Branches", branches, true},
			{"NoIdentity", noIdentity, tr.Stateless},
			{"Principals", principals, tr.HTTP},
			{"TwoClients", twoClients, true},
			{"Reconnect", reconnect, true},
			{"ShortConnections", shortConnections, !tr.Process && !tr.Stateless},
		} {
			if check.applies {
				t.Run(tr.Name+"/"+check.name, func(t *testing.T) { check.run(newScene(t, tr)) })
			}
		}
		t.Run(tr.Name+"/Stress", func(t *testing.T) {
			t.Parallel() // so after the other checks, one of which measures the heap
			stress(newScene(t, tr), len(transports))
		})
	}
}
