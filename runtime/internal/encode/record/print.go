package record

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Printer holds the memory that printing reuses. Its zero value is ready.
type Printer struct {
	planner
	config *config.Config
	in     scalar.Context // of the tokens outside inline values
	err    *fault.Error
	path   []byte // the start of the name of a path column
	spare  []byte // holds the payload until its size is known, for a caller without a buffer

	// The payload starts at start in the output. Once the output is longer than watch, it is dropped
	// and only counted.
	start, watch, dropped int
}

// Payload appends head, which is whole lines, and then the value whose top level is root. It works
// in place if dst has room, and may overwrite any of its spare capacity. On an error it returns dst.
func (p *Printer) Payload(dst []byte, head string, root *Level, c *config.Config) ([]byte, *fault.Error) {
	return p.bounded(dst, root, c, func(out []byte) []byte { return p.appendValue(append(out, head...), nil, root, Root, 0, atRoot) })
}

// Member is Payload for the member of a section that a generated encoder writes.
func (p *Printer) Member(dst, key []byte, root *Level, c *config.Config, indent int) ([]byte, *fault.Error) {
	return p.bounded(dst, root, c, func(out []byte) []byte { return p.appendMember(out, key, root, Root, indent) })
}

// Body is Member for what follows an item's number or an attachment's name, with its lines at indent.
func (p *Printer) Body(dst []byte, root *Level, c *config.Config, indent int) ([]byte, *fault.Error) {
	return p.bounded(dst, root, c, func(out []byte) []byte { return p.appendValue(out, nil, root, Root, indent, inItem) })
}

// Cell is Payload for a value without a delimiter: a scalar as it is spelled in a context, and a container
// as an inline value of the dense profile.
func (p *Printer) Cell(dst []byte, root *Level, c *config.Config, in scalar.Context) ([]byte, *fault.Error) {
	return p.bounded(dst, root, c, func(out []byte) []byte { return p.appendCell(out, root, Root, in) })
}

// Item is Payload for one item of a stream.
func (p *Printer) Item(dst []byte, id int, root *Level, c *config.Config) ([]byte, *fault.Error) {
	return p.bounded(dst, root, c, func(out []byte) []byte {
		return p.appendValue(appendID(out, id), nil, root, Root, nestedIndent, inItem)
	})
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

// bounded appends what body does, within the limit on output.
//
// Names, indentation and absent cells can make a payload far larger than its record, and a buffer
// that grows to such a size takes several times that in memory. So output that outgrows its record
// is only counted, and then printed again into a buffer of the right size.
func (p *Printer) bounded(dst []byte, root *Level, c *config.Config, body func([]byte) []byte) ([]byte, *fault.Error) {
	const always, perByte, perCell = 2 << 20, 2, 8
	usual := always
	for l := root; l != nil && len(l.Buf) > 0; l = l.Down {
		usual += perByte*len(l.Buf) + perCell*len(l.Cells)
	}
	p.config, p.err, p.spare = c, nil, p.spare[:0]
	p.in = scalar.ContextOf(c.Layout)
	p.reset(root, c)
	out, inPlace := p.spare, len(dst) < cap(dst)
	if inPlace {
		out = dst
	}
	p.start, p.dropped = len(out), 0
	p.watch = p.start + min(max(usual, cap(out)-p.start), c.MaxOutput)
	out = body(out)
	if !inPlace {
		p.spare = out
	}
	switch size := p.printed(out); {
	case !p.fits(out, 0):
		return dst, p.err
	case p.dropped > 0:
		p.start, p.watch, p.dropped = len(dst), len(dst)+size, 0
		return body(slices.Grow(dst, size)), nil
	case inPlace:
		return out, nil
	}
	return append(dst, out...), nil
}

// printed returns the length of the payload so far.
func (p *Printer) printed(out []byte) int { return p.dropped + len(out) - p.start }

// fits reports whether the payload may grow by more bytes, and records an error if not.
func (p *Printer) fits(out []byte, more uint64) bool {
	if p.err == nil && uint64(p.printed(out))+more > uint64(p.config.MaxOutput) {
		p.err = p.config.OutputError()
	}
	return p.err == nil
}

// watched is called before each piece of output whose number the record does not bound.
func (p *Printer) watched(out []byte) []byte {
	if len(out) > p.watch {
		out = out[:p.discard(out)]
	}
	return out
}

// discard counts the output, and returns the length to keep: one byte, for a step that replaces the
// last delimiter.
//
//go:noinline
func (p *Printer) discard(out []byte) int {
	p.fits(out, 0)
	p.dropped += len(out) - p.start - 1
	return p.start + 1
}
