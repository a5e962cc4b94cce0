package record

import (
	"bytes"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

func appendIndent(out []byte, indent int) []byte {
	if indent == 0 {
		return out
	}
	return appendSpaces(out, indent)
}

var spaces = bytes.Repeat([]byte(" "), 2*maxSpaces)

const maxSpaces = 64

func appendSpaces(out []byte, n int) []byte {
	for ; n > maxSpaces; n -= maxSpaces {
		out = append(out, spaces[:maxSpaces]...)
	}
	return memory.Append(out, spaces[:n])
}

// appendID writes the number of a row or an item.
func appendID(out []byte, id int) []byte {
	if id < 10 {
		return append(out, '@', '0'+byte(id), ' ')
	}
	return append(scalar.AppendInt(append(out, '@'), int64(id)), ' ')
}

// appendCount opens a count bracket.
func appendCount(out []byte, n int) []byte {
	switch {
	case n == Deferred:
		return append(out, '[', '?')
	case n < 10:
		return append(out, '[', '0'+byte(n))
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
