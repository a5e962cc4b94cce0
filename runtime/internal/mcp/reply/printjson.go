package reply

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// printJSON is a [config.Printing] that writes JSON. That has no comments, so the one in the head of a
// cut value becomes its first member, or that of an object around it.
func printJSON(dst []byte, head string, root *record.Level, _ *config.Config) ([]byte, *fault.Error) {
	_, note, isCut := strings.Cut(head, "\n# ")
	if !isCut {
		return appendJSON(dst, root, record.Root), nil
	}
	dst = scalar.AppendQuoted(append(dst, `{"`+cutMember+`":`...), strings.TrimSpace(note))
	if c := root.Cells[record.Root]; c.IsContainer() {
		if n := root.Child(c); n.Shape != nil && !slices.Contains(n.Shape.Names, cutMember) {
			return append(appendMembers(dst, root.Down, n, ","), '}'), nil
		}
	}
	return append(appendJSON(append(dst, `,"value":`...), root, record.Root), '}'), nil
}

func appendJSON(dst []byte, l *record.Level, at uint32) []byte {
	switch c, token := l.Cells[at], l.Token(at); {
	case c.IsContainer() && l.Child(c).Shape != nil:
		return append(appendMembers(append(dst, '{'), l.Down, l.Child(c), ""), '}')
	case c.IsContainer():
		return append(appendMembers(append(dst, '['), l.Down, l.Child(c), ""), ']')
	case token == scalar.Null:
		return append(dst, "null"...)
	case token[0] == '"', token == scalar.True, token == scalar.False, scalar.IsNumber(token):
		return append(dst, token...) // the two formats spell these alike
	default:
		return scalar.AppendQuoted(dst, token)
	}
}

// appendMembers appends the members or elements of n, with a separator before the first.
func appendMembers(dst []byte, l *record.Level, n *record.Node, separator string) []byte {
	for i := range n.Count {
		if l.Cells[n.First+i].Ref == record.Omitted {
			continue
		}
		dst, separator = append(dst, separator...), ","
		if n.Shape != nil {
			dst = append(scalar.AppendQuoted(dst, n.Shape.Names[i]), ':')
		}
		dst = appendJSON(dst, l, n.First+i)
	}
	return dst
}
