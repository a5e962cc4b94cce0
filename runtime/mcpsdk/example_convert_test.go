package mcpsdk_test

import (
	"context"
	"log"
	"log/slog"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/delta"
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

func ExampleConvert_smaller() {
	server := mcp.NewServer(&mcp.Implementation{Name: "tracker"}, &mcp.ServerOptions{Instructions: mcptool.Primer()})
	mcpsdk.Convert(server,
		mcptool.DefaultBudget(4000, nil),
		mcptool.ForTool("list_issues", mcptool.FieldsArgument(), mcptool.FormatArgument()),
		mcptool.ForTool("list_pods", mcptool.Deltas(), mcptool.Encoding(delta.Key("metadata.uid"))),
	)
}

func ExampleConvert_store() {
	store := delta.NewMemoryStore() // or redisstore.New(client)
	server := mcp.NewServer(&mcp.Implementation{Name: "tracker"}, &mcp.ServerOptions{Instructions: mcptool.Primer()})
	mcpsdk.Convert(server, mcptool.DefaultBudget(4000, nil), mcptool.UseStore(store, func(ctx context.Context, err error) {
		slog.WarnContext(ctx, "answering without earlier state", "cause", err)
	}))
}
