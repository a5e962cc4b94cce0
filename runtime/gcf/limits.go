package gcf

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

// The bounds that a program needs to offer the limits as settings of its own.
const (
	DefaultSizeLimit = config.DefaultSize // of MaxInputSize, MaxOutputSize and MaxLineLength: 512 MiB
	InputSizeCeiling = source.MaxSize     // the largest payload under any MaxInputSize: just under 2 GiB
	DepthCeiling     = 100_000            // the most that MaxDepth allows
)

// Past a limit a call fails with the code "limit_exceeded". A limit below 1 restores its default.

// MaxInputSize limits the bytes of a payload or a JSON document. The default is 512 MiB.
func MaxInputSize(n int) Option {
	return func(c *config.Config) { c.MaxInput = limit(n, config.Default.MaxInput) }
}

// MaxDepth limits how deeply objects and arrays nest. The default is 512, and the most [DepthCeiling],
// which keeps a cyclic value from overflowing the stack.
func MaxDepth(n int) Option {
	return func(c *config.Config) { c.MaxDepth = min(limit(n, config.Default.MaxDepth), DepthCeiling) }
}

// MaxLineLength limits the bytes of one line of a payload that is read. The default is 512 MiB.
func MaxLineLength(n int) Option {
	return func(c *config.Config) { c.MaxLine = limit(n, config.Default.MaxLine) }
}

// MaxColumns limits the columns of one table. The default is 65,536.
func MaxColumns(n int) Option {
	return func(c *config.Config) { c.MaxColumns = limit(n, config.Default.MaxColumns) }
}

// MaxOutputSize limits the bytes of an encoded payload or of its JSON form, and the memory that
// decoding takes beyond an allowance for the size of its input. A constant or an absent cell counts
// only where the target needs memory for it, as a map or JSON text does. The default is 512 MiB.
func MaxOutputSize(n int) Option {
	return func(c *config.Config) { c.MaxOutput = limit(n, config.Default.MaxOutput) }
}

func limit(n, standard int) int {
	if n < 1 {
		return standard
	}
	return n
}
