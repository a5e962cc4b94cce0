// Gopackages is an MCP server over stdio that describes Go packages. Like many servers, it registers
// its tools through a wrapper of its own, which returns JSON as text. One line makes it answer in GCF.
package main

import (
	"context"
	"encoding/json"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/mcpsdk"
)

func main() {
	server := newServer()
	mcpsdk.Convert(server)
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}

func newServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "gopackages", Version: "1"}, nil)
	register(server, "find_package", "Give a package's name and directory.", findPackage)
	register(server, "read_doc", "Give a package's documentation.", readDoc)
	register(server, "list_files", "List a package's Go files, with their sizes.", listFiles)
	register(server, "list_imports", "List the packages that a package imports.", listImports)
	register(server, "list_functions", "List a package's exported functions and methods.", listFunctions)
	return server
}

// register adds a tool whose answer is one text block: a string as it is, and any other value as JSON.
func register[In, Out any](server *mcp.Server, name, description string, handler func(In) (Out, error)) {
	tool := &mcp.Tool{Name: name, Description: description}
	mcp.AddTool(server, tool, func(_ context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		out, err := handler(in)
		if err != nil {
			return nil, nil, err
		}
		text, isProse := any(out).(string)
		if !isProse {
			data, err := json.Marshal(out)
			if err != nil {
				return nil, nil, err
			}
			text = string(data)
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
	})
}
