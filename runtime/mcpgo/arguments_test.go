package mcpgo

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gcfgen/gcfgen/runtime/internal/tests/mcptest"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// describe returns both forms of a request's arguments, and its _meta.
func describe(req mcp.CallToolRequest) string {
	meta, _ := json.Marshal(req.Params.Meta)
	return fmt.Sprintf("%s %v %s", rawArguments(&req), req.GetArguments(), meta)
}

func callList(t *testing.T, s *server.MCPServer, params string) string {
	t.Helper()
	call := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list"` + params + `}}`
	response, err := json.Marshal(s.HandleMessage(t.Context(), []byte(call)))
	if err != nil {
		t.Fatal(err)
	}
	return string(response)
}

func TestAddedArgumentsLeaveNoTraceInARequest(t *testing.T) {
	const given, own = `,"arguments":{"n":9007199254740993,"format":"json"}`, `{"n":9007199254740993} map[n:9.007199254740992e+15] `
	trace := func(req *mcp.CallToolRequest) {
		meta := mcp.Meta{}
		if req.Params.Meta != nil {
			meta = *req.Params.Meta
		}
		meta.AdditionalFields, req.Params.Meta = with(meta.AdditionalFields, "trace", "t1"), &meta
	}
	for _, c := range []struct {
		name, params string
		earlier      func(*mcp.CallToolRequest)
		want         string
		isGCF, lax   bool
	}{
		{name: "no _meta", params: given, want: own + "null"},
		{name: "no arguments", want: "null map[] null", isGCF: true},
		{name: "the client's _meta", params: given + `,"_meta":{"progressToken":"p","a":1}`, want: own + `{"a":1,"progressToken":"p"}`},
		{name: "middleware adds to _meta", params: given, earlier: trace, want: own + `{"trace":"t1"}`},
		{name: "middleware drops _meta", params: given, earlier: func(req *mcp.CallToolRequest) { req.Params.Meta = nil }, want: own + "null", lax: true},
		{name: "middleware sets a default", params: `,"arguments":{}`, earlier: func(req *mcp.CallToolRequest) { set(req, "format", `"json"`) }, want: "{} map[] null"},
	} {
		for _, mode := range []string{"Convert", "Convert/strict", "AddTool", "AddTool/strict"} {
			var opts []server.ServerOption
			if strings.HasSuffix(mode, "strict") {
				if c.lax {
					continue
				}
				opts = append(opts, server.WithInputSchemaValidation())
			}
			t.Run(c.name+"/"+mode, func(t *testing.T) {
				s := server.NewMCPServer("test", "1", opts...)
				s.Use(func(next server.ToolHandlerFunc) server.ToolHandlerFunc {
					return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
						if c.earlier != nil {
							c.earlier(&req)
						}
						return next(ctx, req)
					}
				})
				var got string
				tool := mcp.NewToolWithRawSchema("list", "", []byte(`{"type":"object","properties":{"n":{}},"additionalProperties":false}`))
				if strings.HasPrefix(mode, "Convert") {
					Convert(s, mcptool.FormatArgument())
					s.AddTool(tool, func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
						got = describe(req)
						return mcp.NewToolResultJSON(mcptest.Listing)
					})
				} else {
					AddTool(New(s, mcptool.FormatArgument()), tool, Structured(func(_ context.Context, req mcp.CallToolRequest, _ any) (any, error) {
						got = describe(req)
						return mcptest.Listing, nil
					}))
				}
				if response := callList(t, s, c.params); got != c.want || strings.Contains(response, "GCF profile") != c.isGCF {
					t.Errorf("the handler has %s, want %s; the response is %.200s", got, c.want, response)
				}
			})
		}
	}
}

func TestAToolThatTakesOverANameKeepsItsArguments(t *testing.T) {
	s := server.NewMCPServer("test", "1", server.WithInputSchemaValidation())
	AddTool(New(s, mcptool.FormatArgument()), mcp.NewTool("list"), Structured(func(context.Context, mcp.CallToolRequest, any) (any, error) {
		return mcptest.Listing, nil
	}))
	var got string
	s.AddTool(mcp.NewTool("list", mcp.WithString("format")), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		got = describe(req)
		return mcp.NewToolResultText("done"), nil
	})
	response := callList(t, s, `,"arguments":{"format":"csv"}`)
	if want := `{"format":"csv"} map[format:csv] null`; got != want {
		t.Errorf("the handler has %s, want %s; the response is %.200s", got, want, response)
	}
}
