package gcf

import "github.com/gcfgen/gcfgen/runtime/internal/config"

// Option changes how a value is encoded or decoded. One that does not concern a call is ignored,
// so a program can pass the same options everywhere. docs/options.md lists the calls that heed each.
type Option = config.Option

// Spec35 leaves constant columns in the rows, for readers of GCF 3.5.
func Spec35() Option { return func(c *config.Config) { c.Layout.Spec35 = true } }

// NoFlatten writes objects inside table rows as attachments, never as "parent>child" columns.
func NoFlatten() Option { return func(c *config.Config) { c.Layout.NoFlatten = true } }

// DisallowUnknownFields makes it an error if an object has a member that its struct lacks.
func DisallowUnknownFields() Option { return func(c *config.Config) { c.DisallowUnknown = true } }
