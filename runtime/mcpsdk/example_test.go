package mcpsdk_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/mcpsdk"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

type Query struct {
	Symbol string `json:"symbol"`
	Budget int    `json:"budget,omitempty"`
}

type Reference struct {
	At     string `json:"at" gcf:",key"`
	Caller string `json:"caller"`
}

func findReferences(context.Context, *mcp.CallToolRequest, Query) (*mcp.CallToolResult, []Reference, error) {
	return nil, []Reference{{"serve.go:31", "Serve"}, {"login.go:12", "Login"}}, nil
}

func findCallers(_ context.Context, _ *mcp.CallToolRequest, q Query) (*mcp.CallToolResult, graph.Payload, error) {
	return nil, graph.Payload{Symbols: []graph.Symbol{{QualifiedName: q.Symbol, Kind: "function", Score: 1, Provenance: "lsp"}}}, nil
}

func Example() {
	format, err := mcptool.FormatFromEnv("CODE_FORMAT")
	if err != nil {
		log.Fatal(err)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "code"}, nil)
	adapter := mcpsdk.New(server, format)
	mcpsdk.AddTool(adapter, &mcp.Tool{Name: "references"}, findReferences)

	show(server, "references", Query{Symbol: "auth.Check"})
	// Output:
	// GCF profile=dense
	// ## [2]{at,caller}
	// serve.go:31|Serve
	// login.go:12|Login
}

func Example_deltas() {
	server := mcp.NewServer(&mcp.Implementation{Name: "code"}, nil)
	adapter := mcpsdk.New(server)
	mcpsdk.AddTool(adapter, &mcp.Tool{Name: "references"}, findReferences, mcptool.Deltas())

	const root = "sha256:69172b9c79511ede4565bec00623e64b8e7002887767406c12963230ef7fb671"
	show(server, "references", Query{Symbol: "auth.Check"}, map[string]string{"symbol": "auth.Check", "pack_root": root})
	// Output:
	// GCF profile=generic pack_root=sha256:69172b9c79511ede4565bec00623e64b8e7002887767406c12963230ef7fb671 key=at
	// ## [2]{@at,caller}
	// serve.go:31|Serve
	// login.go:12|Login
	// GCF profile=generic unchanged=true pack_root=sha256:69172b9c79511ede4565bec00623e64b8e7002887767406c12963230ef7fb671 count=2
}

func Example_session() {
	server := mcp.NewServer(&mcp.Implementation{Name: "code"}, nil)
	adapter := mcpsdk.New(server)
	budget := mcptool.Budget(func(q Query) int { return q.Budget }, nil)
	mcpsdk.AddTool(adapter, &mcp.Tool{Name: "callers"}, findCallers, mcptool.Session(), budget)

	client, receiver, token := connect(server), graph.NewReceiver(), ""
	for range 2 {
		text := call(client, "callers", map[string]any{"symbol": "auth.Check", "seen_token": token})
		var callers graph.Payload
		if err := receiver.Unmarshal(text, &callers); err != nil {
			log.Fatal(err)
		}
		header, _ := gcf.Inspect(text)
		token = header.SeenToken

		fmt.Print(strings.Replace(string(text), token, "…", 1))
	}
	_ = client.Close()
	// Output:
	// GCF profile=graph symbols=1 session=true seen_token=…
	// ## targets
	// @0 fn auth.Check 1.00 lsp
	// GCF profile=graph symbols=1 session=true seen_token=…
	// ## targets
	// @0  # previously transmitted
}

func ExampleWrap() {
	server := mcp.NewServer(&mcp.Implementation{Name: "code"}, nil)
	adapter := mcpsdk.New(server)
	tool, handler := mcpsdk.Wrap(adapter, &mcp.Tool{Name: "references"}, findReferences, mcptool.FieldsArgument(), mcptool.OnlyWhenSmaller())
	mcp.AddTool(server, tool, handler)

	show(server, "references", map[string]any{"symbol": "auth.Check", "fields": []string{"at"}})
	// Output:
	// [{"at":"serve.go:31"},{"at":"login.go:12"}]
}

// show connects a client, and prints the results of its calls.
func show(server *mcp.Server, tool string, calls ...any) {
	client := connect(server)
	for _, arguments := range calls {
		fmt.Print(string(call(client, tool, arguments)))
	}
	if err := client.Close(); err != nil {
		log.Fatal(err)
	}
}

func connect(server *mcp.Server) *mcp.ClientSession {
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(context.Background(), far, nil); err != nil {
		log.Fatal(err)
	}
	client, err := mcp.NewClient(&mcp.Implementation{Name: "example"}, nil).Connect(context.Background(), near, nil)
	if err != nil {
		log.Fatal(err)
	}
	return client
}

func call(client *mcp.ClientSession, tool string, arguments any) []byte {
	result, err := client.CallTool(context.Background(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		log.Fatal(err)
	}
	return []byte(result.Content[0].(*mcp.TextContent).Text)
}
