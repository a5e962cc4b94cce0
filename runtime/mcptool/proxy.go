package mcptool

import (
	"context"
	"io"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
)

// Relay serves one stdio connection. It copies messages both ways until the server's output ends, and
// closes the server when the client's does. Hooks are given ctx.
type Relay func(ctx context.Context, client io.ReadWriter, server io.ReadWriteCloser) error

// Proxy returns a relay that does what an adapter's Convert does, to a server in any language. Only
// its instructions, and calls and lists of tools, change. It fails if an option needs AddTool.
func Proxy(opts ...Option) (Relay, error) {
	converter, err := mcpwire.NewConverter(opts, new(sync.Map))
	if err != nil {
		return nil, err
	}
	return converter.Relay, nil
}
