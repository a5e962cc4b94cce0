package mcpsdk_test

import (
	"context"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/mcpsdk"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func ExampleConvert() {
	server := mcp.NewServer(&mcp.Implementation{Name: "tracker"}, &mcp.ServerOptions{Instructions: mcptool.Primer()})
	mcpsdk.Convert(server)
}

func ExampleConvert_options() {
	server := mcp.NewServer(&mcp.Implementation{Name: "tracker"}, &mcp.ServerOptions{Instructions: mcptool.Primer()})
	mcpsdk.Convert(server,
		mcptool.Encoding(gcf.References()),
		mcptool.Skip("read_file"),
		mcptool.ForTool("list_issues", mcptool.Encoding(gcf.Without("**.*_url"))),
		mcptool.OnConvert(func(_ context.Context, tool string, before, after int) {
			log.Printf("%s: %d tokens in place of %d", tool, after, before)
		}),
	)
}
