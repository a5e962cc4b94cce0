// The signatures as they were released. This file is only compiled, and is never edited.

package mcpsdk_test

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/mcpsdk"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

var (
	_ func(*mcp.Server, ...mcptool.Option) *mcpsdk.Adapter                                                                           = mcpsdk.New
	_ func(*mcp.Server, ...mcptool.Option)                                                                                           = mcpsdk.Convert
	_ func(*mcpsdk.Adapter, *mcp.Tool, mcp.ToolHandlerFor[int, string], ...mcptool.Option)                                           = mcpsdk.AddTool
	_ func(*mcpsdk.Adapter, *mcp.Tool, mcp.ToolHandlerFor[int, string], ...mcptool.Option) (*mcp.Tool, mcp.ToolHandlerFor[int, any]) = mcpsdk.Wrap
)
