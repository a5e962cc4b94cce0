package record

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// AppendItemsHeader appends the line that starts a stream of expanded items (spec 8.3). An empty name
// makes it the root.
func AppendItemsHeader(dst []byte, name string, in scalar.Context) []byte {
	return appendCountLine(appendName(dst, name, in), Deferred)
}

// Item is Payload for one item of such a stream.
func (p *Printer) Item(dst []byte, id int, root *Level, c *config.Config) ([]byte, *fault.Error) {
	return p.bounded(dst, root, c, func(out []byte) []byte { return p.appendValue(appendID(out, id), root, Root, nestedIndent) })
}

// Row is Payload for some fields of the object at the root, as one row of a stream.
func (p *Printer) Row(dst []byte, fields []uint32, root *Level, c *config.Config) ([]byte, *fault.Error) {
	first := root.Child(root.Cells[Root]).First
	return p.bounded(dst, root, c, func(out []byte) []byte {
		for _, field := range fields {
			out = append(p.appendCell(out, root.Down, first+field, p.in), '|')
		}
		return endLine(out)
	})
}
