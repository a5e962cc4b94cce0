package mcpgo

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/internal/tests/mcptest"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Versions of the SDK differ in which form of the arguments they validate and bind, so both must lose the added ones.
func TestAddedArgumentsLeaveNoTraceInARequest(t *testing.T) {
	for _, c := range []struct{ name, meta, trace, want string }{
		{"no _meta", "", "", "null"},
		{"the client's", `,"_meta":{"progressToken":"p","a":1}`, "", `{"a":1,"progressToken":"p"}`},
		{"that of middleware", "", "t1", `{"trace":"t1"}`},
		{"the client has the key", `,"_meta":{"` + hiddenKey + `":{"added":{"Format":"gcf"}}}`, "", "{}"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := server.NewMCPServer("test", "1")
			s.Use(func(next server.ToolHandlerFunc) server.ToolHandlerFunc {
				return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
					if raw := string(req.Params.RawArguments); raw != `{"n":9007199254740993}` || len(req.GetArguments()) != 1 {
						t.Errorf("the server has the arguments %s and %v", raw, req.GetArguments())
					}
					if c.trace != "" {
						req.Params.Meta.AdditionalFields["trace"] = c.trace
					}
					return next(ctx, req)
				}
			})
			Convert(s, mcptool.FormatArgument())
			var meta []byte
			s.AddTool(mcp.NewTool("list"), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				meta, _ = json.Marshal(req.Params.Meta)
				return mcp.NewToolResultJSON(mcptest.Listing)
			})
			call := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list","arguments":{"n":9007199254740993,"format":"json"}` + c.meta + `}}`
			response, _ := json.Marshal(s.HandleMessage(t.Context(), []byte(call)))
			if string(meta) != c.want || strings.Contains(string(response), "GCF profile") {
				t.Errorf("the handler has the _meta %s, want %s; the response, which must be JSON, is %.200s", meta, c.want, response)
			}
		})
	}
}
