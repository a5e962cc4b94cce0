package mcptool

import (
	"context"
	"io"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/proxy"
	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
)

// Proxy returns a relay for stdio connections, which does what an adapter's Convert does. It fails if an
// option needs AddTool.
//
// The relay copies messages both ways until the server's output ends, and closes the server when the
// client's does. Only calls and lists of tools change. Hooks are given ctx.
func Proxy(opts ...Option) (relay func(ctx context.Context, client io.ReadWriter, server io.ReadWriteCloser) error, _ error) {
	converter, err := reply.NewConverter[*proxy.Relay](opts, nil)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, client io.ReadWriter, server io.ReadWriteCloser) error {
		r := proxy.New(converter, client)
		defer r.Close()
		go func() {
			_ = r.Requests(ctx, server, client) // a server that stops reading has its exit status to say why
			_ = server.Close()
		}()
		return r.Responses(server)
	}, nil
}
