// Command mcpgo calls its own tool, and prints the answer.
package main

import (
	"context"
	"fmt"
	"log"

	"example.com/shop/orders"
	"github.com/gcfgen/gcfgen/runtime/mcpgo"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func find(_ context.Context, _ mcp.CallToolRequest, q orders.Query) (*orders.Order, error) {
	return orders.Find(q), nil
}

func main() {
	s := server.NewMCPServer("shop", "1")
	mcpgo.AddTool(mcpgo.New(s), mcp.NewTool("find"), mcpgo.Structured(find))

	request := mcp.CallToolRequest{Params: mcp.CallToolParams{Arguments: orders.Query{ID: 7}}}
	result, err := s.GetTool("find").Handler(context.Background(), request)
	if err != nil {
		log.Fatal(err)
	}
	text, err := orders.Reprint(result.Content[0].(mcp.TextContent).Text)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", text)
}
