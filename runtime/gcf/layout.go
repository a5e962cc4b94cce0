package gcf

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/refs"
)

// The four layouts are one setting, so the last one given holds. Graphs and flat keyed sets have the
// specification's forms under all of them.

// Canonical writes the layout that the specification prescribes, byte for byte. On nested values it can
// cost several times the tokens of JSON.
func Canonical() Option { return func(c *config.Config) { c.SetLayout(config.Canonical) } }

// Compact is the default. It writes each container and column in the form that costs the fewest tokens. Any
// decoder of GCF 3.6 reads the result as the same value; with [Spec35], one of GCF 3.5 does.
func Compact() Option { return func(c *config.Config) { c.SetLayout(config.Compact) } }

// Dense writes the dense profile, gcfgen's extension of GCF, which puts a nested value on the line where it
// belongs: {a=1 b=[x,y]}. It carries any JSON number, and keeps the spelling of one that arrives as text.
// Language models and the decoders of this module read it. Other decoders refuse it.
func Dense() Option { return func(c *config.Config) { c.SetLayout(config.Dense) } }

// References is [Dense], and writes each repeated object, array, long string and prefix of a URL or
// path only once, wherever that saves tokens. The payload defines them first, refers to them as $3 or
// $3/forks, and says so in a comment for the model that reads it. With nothing worth sharing, the
// output is that of Dense, and so it is for a [TableWriter], which never has the whole value.
func References() Option {
	return func(c *config.Config) {
		c.Share = record.Printing(refs.Payload)
		c.SetLayout(config.References)
	}
}
