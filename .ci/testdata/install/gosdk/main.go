// Command gosdk calls its own tool, and prints the answer.
package main

import (
	"context"
	"log"
	"os"

	"example.com/shop/orders"
	"github.com/gcfgen/gcfgen/runtime/mcpsdk"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func find(_ context.Context, _ *mcp.CallToolRequest, q orders.Query) (*mcp.CallToolResult, *orders.Order, error) {
	return nil, orders.Find(q), nil
}

func main() {
	ctx, shop := context.Background(), &mcp.Implementation{Name: "shop"}
	server := mcp.NewServer(shop, nil)
	mcpsdk.AddTool(mcpsdk.New(server), &mcp.Tool{Name: "find"}, find)

	near, far := mcp.NewInMemoryTransports()
	must(server.Connect(ctx, far, nil))
	client := must(mcp.NewClient(shop, nil).Connect(ctx, near, nil))
	result := must(client.CallTool(ctx, &mcp.CallToolParams{Name: "find", Arguments: orders.Query{ID: 7}}))
	must(os.Stdout.Write(must(orders.Reprint(result.Content[0].(*mcp.TextContent).Text))))
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
