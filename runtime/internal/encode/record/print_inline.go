package record

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// appendCell writes a scalar as it is spelled in a context, and a container as an inline value.
func (p *Printer) appendCell(out []byte, l *Level, at uint32, in scalar.Context) []byte {
	if c := l.Cells[at]; c.IsContainer() {
		return p.appendInlineValue(out, l.Down, l.Child(c))
	}
	return scalar.AppendToken(out, l.Token(at), in)
}

// appendInlineValue writes a container as {a=1 b=2} or [1,2].
func (p *Printer) appendInlineValue(out []byte, l *Level, n *Node) []byte {
	brackets := "[]"
	if n.Shape != nil {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	if n.Present() == 0 {
		return append(out, brackets[1])
	}
	for i := uint32(0); i < n.Count && p.err == nil; i++ {
		if l.Cells[n.First+i].Ref == Omitted {
			continue
		}
		if n.Shape == nil {
			out = append(p.appendCell(out, l, n.First+i, scalar.Inline), ',')
		} else {
			out = append(p.appendPair(out, keyIn(names.Spell(n.Shape).Key(i), scalar.Inline), l, n.First+i), ' ')
		}
	}
	out[len(out)-1] = brackets[1]
	return out
}

// appendPair writes a member of an inline object. Around a key that is no word it takes JSON's signs, since
// tokenizers have one token for "," and for ":" but two for " " and for "=".
func (p *Printer) appendPair(out, key []byte, l *Level, at uint32) []byte {
	quoted := key[0] == '"'
	if end := len(out) - 1; out[end] == ' ' && (quoted || key[0]-'0' <= 9) {
		out[end] = ','
	}
	out = append(memory.Append(p.watched(out), key), '=')
	sign := len(out) - 1
	if c := l.Cells[at]; c.IsContainer() {
		if quoted && !isEmpty(l.Child(c)) {
			out[sign] = ':'
		}
		return p.appendInlineValue(out, l.Down, l.Child(c))
	}
	out = scalar.AppendToken(out, l.Token(at), scalar.Inline)
	if quoted && out[sign+1] == '"' {
		out[sign] = ':'
	}
	return out
}

// keyIn returns a key of the generic profile, without its quotes if it needs none in a context.
func keyIn(key []byte, in scalar.Context) []byte {
	if n := len(key) - len(`""`); key[0] == '"' && n > 0 && scalar.KeyLen(memory.String(key[1:]), in) == n {
		return key[1 : 1+n]
	}
	return key
}
