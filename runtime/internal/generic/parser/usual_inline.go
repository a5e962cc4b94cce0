package parser

import (
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// usualElements pushes the members or elements of a container from r.at on, for as long as they are usual
// scalars after bare keys. It reports whether it has passed the closing bracket. Otherwise another is due.
func (r *inlineReader) usualElements(closing byte) (closed bool) {
	p := r.p
	src, i, separator := p.Source, r.at, byte(',')
	if closing == '}' {
		separator = ' '
	}
	for len(p.stack) < cap(p.stack) {
		at := i
		if closing == '}' {
			at += scalar.KeyLen(src[i:], scalar.Inline) + len("=")
			if at == i+len("=") || rawmem.ByteAt(src, at-1) != '=' {
				break
			}
		}
		end := at + scalar.InlineTokenLen(src[at:])
		v := Value{Kind: bareKinds[rawmem.PairAt(src, at)], At: uint32(at), N: uint32(end - at)}
		switch first := rawmem.ByteAt(src, at); {
		case first == '"':
			v, end = p.usualQuoted(at)
		case v.N <= 1 && first-'0' > 9 || first == 'n' && p.Token(&v) == scalar.JSONNull:
			return false
		}
		after, next := rawmem.ByteAt(src, end), rawmem.ByteAt(src, end+1)
		if v.Kind-Text > Bare-Text || after != closing && (after != separator || next <= ' ' || next == ',' || next == closing) {
			break
		}
		if closing == '}' {
			p.keys = append(p.keys, rawmem.Substring(src, i, at-i-len("=")))
		}
		i = end + 1
		p.stack, r.at = append(p.stack, v), i
		if after == closing {
			return true
		}
	}
	return false
}
