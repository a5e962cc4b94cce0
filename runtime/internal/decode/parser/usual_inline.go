package parser

import (
	"math/bits"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// usualInline reads the inline value at an offset, inside so many containers, if it is written as an
// encoder writes it. It returns the offset after it, or none.
func (p *Parser) usualInline(at, depth int) (Value, int) {
	values, stack, keys := len(p.Values), len(p.stack), len(p.keys)
	v, end := p.usualContainer(at, depth)
	if end == none {
		p.Values, p.stack = p.Values[:values], p.stack[:stack]
		p.popKeys(len(p.keys) - keys)
	}
	return v, end
}

// usualContainer is usualInline, except that it leaves behind what it has pushed when it declines.
func (p *Parser) usualContainer(at, depth int) (Value, int) {
	mark, i := len(p.stack), at+1
	closing := memory.ByteAt(p.Source, at) + 2 // in ASCII, two after either opening bracket
	if depth >= p.config.MaxDepth {
		return Value{}, none
	}
	// Objects that start with the same key mostly go on alike. So the first keys are only compared with
	// those of the last such object, and just the rest are read and pushed.
	var last *list
	var expected []string
	slot, same, bare := &p.lists.byFirstKey[firstKeyHash(memory.WordAt(p.Source, i), depth)], 0, true
	if closing == '}' && *slot != nil {
		last, expected = *slot, (*slot).names
	}
	for more := memory.ByteAt(p.Source, i) != closing; more; {
		switch {
		case closing == ']': // an element has no key
		case same == len(p.stack)-mark && same < len(expected) && p.atKey(i, expected[same]):
			i, same = i+len(expected[same])+len("="), same+1
		default:
			bare = bare && p.Source[i] != '"'
			i = p.usualKey(i)
			if i == none {
				return Value{}, none
			}
		}
		var v Value
		switch memory.ByteAt(p.Source, i) {
		case '{', '[':
			v, i = p.usualContainer(i, depth+1)
		case '"':
			v, i = p.usualQuoted(i)
		default:
			v, i = p.usualWord(i)
		}
		if i == none || v.Kind == Absent || v.Kind > Array {
			return v, none
		}
		p.push(v)
		after := memory.ByteAt(p.Source, i)
		more = after == ',' || after == ' ' && closing == '}'
		if more {
			i++
		} else if after != closing {
			return v, none
		}
	}
	v := p.closeArray(at, mark)
	n := int(v.N)
	switch {
	case closing == ']':
	case n > 0 && same == n && same == len(expected):
		v.Kind, v.N = Object, p.numberFor(last, nil)
	default:
		first := len(p.keys) - (n - same)
		if same > 0 {
			p.keys = slices.Insert(p.keys, first, expected[:same]...)
		}
		repeat := none
		if known := p.lists.find(p.keys[first:]); known != nil {
			v.N = p.numberFor(known, nil)
			if bare {
				*slot = known
			}
		} else {
			v.N, repeat = p.nameList(p.keys[first:])
		}
		if repeat != none {
			return v, none
		}
		v.Kind = Object
		p.popKeys(n)
	}
	return v, i + 1
}

// atKey reports whether a name and "=" stand at an offset.
func (p *Parser) atKey(i int, name string) bool {
	return i+len(name) < p.end && memory.Substring(p.Source, i, len(name)) == name && memory.ByteAt(p.Source, i+len(name)) == '='
}

// usualKey pushes the key at an offset, and returns where its value starts, or none.
func (p *Parser) usualKey(i int) int {
	src := p.Source
	end := i + scalar.KeyLen(src[i:], scalar.Inline)
	name, ok := src[i:end], end > i
	if src[i] == '"' {
		var v Value
		v, end = p.usualQuoted(i)
		name, ok = p.String(&v)
	}
	if !ok || src[end] != '=' && src[end] != ':' {
		return none
	}
	p.keys = append(p.keys, name)
	return end + 1
}

// firstKeyHash mixes a depth with the bytes of a word up to the first "=".
func firstKeyHash(word uint64, depth int) uint64 {
	marks := scalar.Equal(word, '=')
	return (word&(marks^(marks-1)) + uint64(depth)) * 0x9E3779B97F4A7C15 >> (64 - hintBits)
}

// usualWord reads the token without quotes at an offset of an inline value, and returns the offset after it.
// An empty one is absent.
func (p *Parser) usualWord(at int) (Value, int) {
	src, end := p.Source, at
	for {
		// Every byte that ends a token is below "-", or one of [\]^_{|}~. Subtracting "-" sets the top bit of
		// the first kind. Setting bit 0x20 makes the second kind 0x7B to 0x7F, whose top bit adding 5 sets.
		x := memory.WordAt(src, end)
		marks := ((x - '-'*scalar.Ones) | (x | 0x20*scalar.Ones + 5*scalar.Ones)) &^ x & scalar.Highs
		end += bits.TrailingZeros64(marks) >> 3
		if marks == 0 {
			continue
		}
		if scalar.InlineTokenLen(memory.Substring(src, end, 1)) == 0 {
			break
		}
		end++
	}
	v := Value{Kind: bareKinds[memory.PairAt(src, at)], At: uint32(at), N: uint32(end - at)}
	switch {
	case v.N == 0:
		v.Kind = Absent
	case v.N == 1:
		v = p.bare(at, end)
	case p.Token(&v) == scalar.JSONNull:
		v.Kind = Null
	}
	return v, end
}
