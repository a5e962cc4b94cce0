package printer

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Cell appends the value whose top level is root without a delimiter: a scalar as it is spelled in a
// context, and a container as an inline value of the dense profile.
func (p *Printer) Cell(dst []byte, root *record.Level, c *config.Config, in scalar.Context) ([]byte, *fault.Error) {
	return p.bounded(dst, root, c, func(out []byte) []byte { return p.appendCell(out, root, record.Root, in) })
}

// appendCell is Cell for any cell of a record.
func (p *Printer) appendCell(out []byte, l *record.Level, at uint32, in scalar.Context) []byte {
	if c := l.Cells[at]; c.IsContainer() {
		return p.appendInlineValue(out, l.Down, l.Child(c))
	}
	return scalar.AppendToken(out, l.Token(at), in)
}

// appendInlineValue writes a container as {a=1 b=2} or [1,2].
func (p *Printer) appendInlineValue(out []byte, l *record.Level, n *record.Node) []byte {
	marks := "[,]"
	if n.Shape != nil {
		marks = "{ }"
	}
	out = append(out, marks[0])
	if n.Present() == 0 {
		return append(out, marks[2])
	}
	for i := uint32(0); i < n.Count && p.err == nil; i++ {
		if l.Cells[n.First+i].Ref == record.Omitted {
			continue
		}
		if n.Shape != nil {
			out = append(append(p.watched(out), keyIn(names.Spell(n.Shape).Key(i), scalar.Inline)...), '=')
		}
		out = append(p.appendCell(out, l, n.First+i, scalar.Inline), marks[1])
	}
	out[len(out)-1] = marks[2]
	return out
}

// keyIn returns a key of the generic profile, without its quotes if it needs none in a context.
func keyIn(key []byte, in scalar.Context) []byte {
	if n := len(key) - len(`""`); key[0] == '"' && n > 0 && scalar.KeyLen(rawmem.String(key[1:]), in) == n {
		return key[1 : 1+n]
	}
	return key
}
