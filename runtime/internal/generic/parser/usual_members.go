package parser

import (
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// usualMembers pushes members for as long as they are successive lines of a usual key, "=" and a
// usual scalar, from the line that was peeked on. It reports whether there was one.
func (p *Parser) usualMembers(indent int) (found bool) {
	for src, at := p.Source, p.pos; ; {
		var name string
		var i int
		if rawmem.ByteAt(src, at) == '"' {
			i = p.stops.Next(at + 1)
			if rawmem.ByteAt(src, i) != '"' {
				break
			}
			name, i = rawmem.Substring(src, at+1, i-at-1), i+1
		} else {
			i = at + scalar.KeyLen(src[at:], p.in)
			name = rawmem.Substring(src, at, i-at)
		}
		if i == at || rawmem.ByteAt(src, i) != '=' {
			break
		}
		i++
		end := p.stops.Next(i)
		v := Value{Kind: bareKinds[rawmem.PairAt(src, i)], At: uint32(i), N: uint32(end - i)}
		if rawmem.ByteAt(src, i) == '"' {
			v, end = p.usualQuoted(i)
		}
		if v.Kind-Null > Bare-Null || rawmem.ByteAt(src, end) != '\n' || rawmem.ByteAt(src, end-1) == ' ' {
			break
		}
		p.keys, p.stack = append(p.keys, name), append(p.stack, v)
		p.pos, p.peeked, found = end+1, false, true
		if next, _ := lineStart(src, end+1); next != indent || end+1 >= p.end {
			break
		}
		at = end + 1 + indent
	}
	return found
}

// usualQuoted reads the quoted string at i, and returns the offset after it. If the string has more
// than the short escapes, the value is irregular.
func (p *Parser) usualQuoted(i int) (Value, int) {
	src, kind := p.Source, Text
	for end := p.stops.Next(i + 1); ; end = p.stops.Next(end + 1) {
		switch c := rawmem.ByteAt(src, end); {
		case c == '"':
			return Value{Kind: kind, At: uint32(i + 1), N: uint32(end - i - 1)}, end + 1
		case c == '\\' && scalar.Unescapes[rawmem.ByteAt(src, end+1)] != 0:
			kind, end = Escaped, end+1
		case c != '|':
			return Value{Kind: irregular}, end
		}
	}
}
