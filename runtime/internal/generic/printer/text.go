package printer

import (
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

func appendIndent(out []byte, indent int) []byte {
	const spaces = "                                "
	for ; indent > 0; indent -= len(spaces) {
		out = append(out, spaces[:min(indent, len(spaces))]...)
	}
	return out
}

// appendID writes the number of a row or an item.
func appendID(out []byte, id int) []byte {
	return append(scalar.AppendInt(append(out, '@'), int64(id)), ' ')
}

// appendCount opens a count bracket.
func appendCount(out []byte, n int) []byte {
	if n == Deferred {
		return append(out, '[', '?')
	}
	return scalar.AppendInt(append(out, '['), int64(n))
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
