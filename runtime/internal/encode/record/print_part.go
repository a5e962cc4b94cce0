package record

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// These are Payload for a value that is a part of what a generated encoder writes.

// Member appends a container as the member of a section.
func (p *Printer) Member(dst, key []byte, root *Level, c *config.Config, indent int) ([]byte, *fault.Error) {
	return p.bounded(dst, root, c, func(out []byte) []byte {
		return p.appendSection(appendIndent(out, indent), key, root.Down, root.Child(root.Cells[Root]), indent)
	})
}

// Body appends a container after an item's number or an attachment's name, with its body at indent.
func (p *Printer) Body(dst []byte, root *Level, c *config.Config, indent int) ([]byte, *fault.Error) {
	return p.bounded(dst, root, c, func(out []byte) []byte { return p.appendValue(out, root, Root, indent) })
}
