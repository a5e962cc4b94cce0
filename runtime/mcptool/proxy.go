package mcptool

import (
	"context"
	"io"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/proxy"
	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
)

// Proxy returns the two directions of a relay for one stdio connection, which does what an adapter's
// Convert does. Each works like [io.Copy], and they are to run at the same time: requests from the
// client to the server, and responses back. Only the results of tools/call and tools/list change.
//
// Hooks are given ctx. Proxy fails if an option needs AddTool.
func Proxy(ctx context.Context, opts ...Option) (requests, responses func(to io.Writer, from io.Reader) error, _ error) {
	converter, err := reply.NewConverter(opts)
	if err != nil {
		return nil, nil, err
	}
	relay := &proxy.Relay{Converter: converter}
	return func(to io.Writer, from io.Reader) error { return relay.Requests(ctx, to, from) }, relay.Responses, nil
}
