package mcpgo_test

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/mcpgo"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func ExampleConvert() {
	s := server.NewMCPServer("tracker", "1.0.0", server.WithInstructions(mcptool.Primer()))
	mcpgo.Convert(s, mcptool.Skip("read_file"), mcptool.ForTool("export", mcptool.KeepStructured(), mcptool.Canonical()))
}

func ExampleWrap() {
	s := server.NewMCPServer("tracker", "1.0.0")
	labels := func(context.Context, mcp.CallToolRequest, struct{}) ([]string, error) { return []string{"bug"}, nil }
	s.AddTools(mcpgo.Wrap(mcpgo.New(s), mcp.NewTool("labels"), mcpgo.Structured(labels)))
}
