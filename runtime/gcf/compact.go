package gcf

import "github.com/gcfgen/gcfgen/runtime/internal/config"

// Compact writes each container and column in the layout that costs the fewest tokens, where the
// default is the canonical layout that the specification prescribes. Any decoder reads the result as
// the same value; with [Spec35], one of GCF 3.5 does. It has no effect on graphs.
func Compact() Option { return func(c *config.Config) { c.Layout.UseCompact() } }
