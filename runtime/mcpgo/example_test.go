package mcpgo_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/mcpgo"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

type Query struct {
	Symbol string `json:"symbol"`
}

type Reference struct {
	At     string `json:"at"`
	Caller string `json:"caller"`
}

func findReferences(context.Context, mcp.CallToolRequest, Query) ([]Reference, error) {
	return []Reference{{"serve.go:31", "Serve"}, {"login.go:12", "Login"}}, nil
}

func Example() {
	format, err := mcptool.FormatFromEnv("CODE_FORMAT")
	if err != nil {
		log.Fatal(err)
	}
	s := server.NewMCPServer("code", "1.0.0")
	adapter := mcpgo.New(s, format)
	mcpgo.AddTool(adapter, mcp.NewTool("references", mcp.WithInputSchema[Query]()), mcpgo.Structured(findReferences))

	ctx := context.Background()
	c, err := client.NewInProcessClient(s)
	if err != nil {
		log.Fatal(err)
	}
	if err := c.Start(ctx); err != nil {
		log.Fatal(err)
	}
	if _, err := c.Initialize(ctx, mcp.InitializeRequest{}); err != nil {
		log.Fatal(err)
	}
	result, err := c.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: "references", Arguments: Query{"auth.Check"}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(result.Content[0].(mcp.TextContent).Text)
	// Output:
	// GCF profile=dense
	// ## [2]{at,caller}
	// serve.go:31|Serve
	// login.go:12|Login
}
