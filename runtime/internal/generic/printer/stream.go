package printer

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
)

// AppendItemsHeader appends the line that starts a stream of expanded items (spec 8.3). An empty name
// makes it the root.
func AppendItemsHeader(dst []byte, name string) []byte {
	return appendCountLine(appendName(dst, name), Deferred)
}

// Item is Payload for one item of such a stream.
func (p *Printer) Item(dst []byte, id int, root *record.Level, c *config.Config) ([]byte, *fault.Error) {
	return p.bounded(dst, root, c, func(out []byte) []byte { return p.appendValue(appendID(out, id), root, record.Root, nestedIndent) })
}

// AppendFields appends some fields of a row of scalars as one line.
func AppendFields(dst []byte, l *record.Level, row *record.Node, fields []uint32) []byte {
	for _, field := range fields {
		dst = append(dst, l.Span(row.First+field, row.First+field+1)...)
	}
	return endLine(dst)
}
