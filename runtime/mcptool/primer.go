package mcptool

import "github.com/gcfgen/gcfgen/runtime/internal/mcpwire"

// Primer returns a short account of the format, and of the features that opts enable, or "" if they
// include [JSON]. The adapters and [Proxy] add it to a server's instructions themselves, where those lack
// it. Call it for a server that uses [ConvertText], or for the prompt of a host that ignores instructions.
func Primer(opts ...Option) string { return mcpwire.Primer(opts) }
