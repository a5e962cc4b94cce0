package mcptool

import "github.com/gcfgen/gcfgen/runtime/internal/mcpwire"

// FieldsArgument adds the optional argument fields to a tool, with which a model chooses members as
// gcf.Fields does. A path that matches nothing is a tool error that lists the names there. The members error
// and errors stay, and a line names the others that were left out at the top. A graph has no fields to choose.
//
// The handler never sees an added argument. If the tool's schema has that name anywhere, the added one
// gets the prefix gcf_.
func FieldsArgument() Option { return func(s *mcpwire.Settings) { s.Fields = true } }

// FormatArgument adds the optional argument format to a tool, as [FieldsArgument] does. With "json" a model
// gets JSON, which shows nothing that GCF hides, and with "gcf" it gets GCF even where that is dearer.
// [JSON] overrides it.
func FormatArgument() Option { return func(s *mcpwire.Settings) { s.Format = true } }
