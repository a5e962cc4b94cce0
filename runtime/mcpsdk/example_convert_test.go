package mcpsdk_test

import (
	"context"
	"log/slog"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/mcpsdk"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func ExampleConvert() {
	server := mcp.NewServer(&mcp.Implementation{Name: "tracker"}, nil)
	mcpsdk.Convert(server)
}

func ExampleConvert_options() {
	server := mcp.NewServer(&mcp.Implementation{Name: "tracker"}, nil)
	mcpsdk.Convert(server,
		mcptool.Encoding(gcf.References()),
		mcptool.Skip("get_document"),
		mcptool.ForTool("list_issues", mcptool.Encoding(gcf.Without("**.*_url"))),
	)
}

func ExampleConvert_smaller() {
	server := mcp.NewServer(&mcp.Implementation{Name: "tracker"}, nil)
	mcpsdk.Convert(server,
		mcptool.DefaultBudget(4000, nil),
		mcptool.ForTool("list_issues", mcptool.FieldsArgument(), mcptool.FormatArgument()),
		mcptool.ForTool("list_pods", mcptool.Deltas(), mcptool.Encoding(delta.Key("metadata.uid"))),
	)
}

func ExampleConvert_store() {
	store := delta.NewMemoryStore() // or redisstore.New(client)
	server := mcp.NewServer(&mcp.Implementation{Name: "tracker"}, nil)
	mcpsdk.Convert(server, mcptool.DefaultBudget(4000, nil), mcptool.UseStore(store, func(ctx context.Context, err error) {
		slog.WarnContext(ctx, "answering without earlier state", "cause", err)
	}))
}
