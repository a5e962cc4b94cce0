package mcpsdk_test

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/mcpsdk"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Each result is GCF with references, or JSON where that takes fewer tokens.
func ExampleNew_fewestTokens() {
	server := mcp.NewServer(&mcp.Implementation{Name: "tracker"}, nil)
	adapter := mcpsdk.New(server, mcptool.Encoding(gcf.References()), mcptool.OnlyWhenSmaller())
	mcpsdk.AddTool(adapter, &mcp.Tool{Name: "labels"}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, []string, error) {
		return nil, []string{"bug", "question"}, nil
	})
}
