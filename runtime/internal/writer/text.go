package writer

import "github.com/gcfgen/gcfgen/runtime/internal/scalar"

// appendBytes is append, without a call for the short runs that rows are made of.
func appendBytes(out, run []byte) []byte {
	const short = 32
	if n := len(out); len(run) <= short && cap(run) >= short && cap(out)-n >= short {
		chunk := [short]byte(run[:short])
		*(*[short]byte)(out[n : n+short]) = chunk
		return out[:n+len(run)]
	}
	return append(out, run...)
}

func appendIndent(out []byte, indent int) []byte {
	for ; indent > 0; indent -= 2 {
		out = append(out, ' ', ' ')
	}
	return out
}

// appendKey writes a name. plain says that it is known to be a bare key.
func appendKey(out []byte, name string, plain bool) []byte {
	if plain {
		return append(out, name...)
	}
	return scalar.AppendKey(out, name)
}

func appendAssignment(out []byte, token string) []byte {
	return append(append(append(out, '='), token...), '\n')
}

// appendID writes the number of a row or an item.
func appendID(out []byte, id int) []byte {
	return append(scalar.AppendInt(append(out, '@'), int64(id)), ' ')
}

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
