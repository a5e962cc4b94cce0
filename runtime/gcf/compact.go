package gcf

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/refs"
)

// Compact writes each container and column in the layout that costs the fewest tokens, where the
// default is the canonical layout that the specification prescribes. Any decoder reads the result as
// the same value; with [Spec35], one of GCF 3.5 does. It has no effect on graphs.
func Compact() Option { return func(c *config.Config) { c.Layout.UseCompact() } }

// References is [Compact], and writes each repeated object, array, long string and prefix of a URL or
// path only once, wherever that saves tokens. The payload defines them first, refers to them as $3 or
// $3/forks, and says so in a comment for the model that reads it. With nothing worth sharing, the
// output is that of Compact, and so it is for a [TableWriter], which never has the whole value.
//
// Every decoder of this module expands references. Other decoders read the payload without an error,
// but see the definitions as members and the references as strings.
func References() Option {
	return func(c *config.Config) {
		c.Layout.UseCompact()
		c.Print = refs.Payload
	}
}
