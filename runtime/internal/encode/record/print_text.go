package record

import (
	"bytes"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// spaces is twice as long as any piece of it that is used, so that each is copied as one block.
var spaces = bytes.Repeat([]byte(" "), 2*maxSpaces)

const maxSpaces = 64

// startLine writes an indent.
func (p *Printer) startLine(out []byte, indent int) []byte {
	out = p.watched(out)
	for ; indent > 0; indent -= maxSpaces {
		out = memory.Append(out, spaces[:min(indent, maxSpaces)])
	}
	return out
}

func appendNumber(out []byte, n int) []byte {
	if n < 10 {
		return append(out, '0'+byte(n))
	}
	return scalar.AppendInt(out, int64(n))
}

// appendID writes the number of a row or an item.
func appendID(out []byte, id int) []byte { return append(appendNumber(append(out, '@'), id), ' ') }

// appendCount opens a count bracket.
func appendCount(out []byte, n int) []byte {
	if n == Deferred {
		return append(out, '[', '?')
	}
	return appendNumber(append(out, '['), n)
}

// appendCountLine writes a count bracket that ends its line.
func appendCountLine(out []byte, n int) []byte { return append(appendCount(out, n), ']', '\n') }

// endLine replaces the delimiter after the last cell.
func endLine(out []byte) []byte {
	out[len(out)-1] = '\n'
	return out
}

// endDeclaration replaces the comma after the last name.
func endDeclaration(out []byte) []byte {
	out[len(out)-1] = '}'
	return out
}
