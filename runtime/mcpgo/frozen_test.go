// The signatures as they were released. This file is only compiled, and is never edited.

package mcpgo_test

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/mcpgo"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

type frozenHandler = func(context.Context, mcp.CallToolRequest, int) (*mcp.CallToolResult, string, error)

var (
	_ func(*server.MCPServer, ...mcptool.Option) *mcpgo.Adapter                          = mcpgo.New
	_ func(*server.MCPServer, ...mcptool.Option)                                         = mcpgo.Convert
	_ func(mcp.StructuredToolHandlerFunc[int, string]) frozenHandler                     = mcpgo.Structured
	_ func(*mcpgo.Adapter, mcp.Tool, frozenHandler, ...mcptool.Option)                   = mcpgo.AddTool
	_ func(*mcpgo.Adapter, mcp.Tool, frozenHandler, ...mcptool.Option) server.ServerTool = mcpgo.Wrap
)
