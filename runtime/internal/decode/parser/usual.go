package parser

import (
	"math/bits"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Usual input, which is nearly all, is as an encoder writes it, with nothing to trim and nothing wrong. The
// functions here read runs of it, and stop before anything else, which leaves every error and
// every rarer form to the rest of the parser.

// usualCells reads the cells of a row from number k on, at offset i, into the block that
// starts at first. It counts the markers, and returns where it stopped.
func usualCells(p *Parser, t *table, first *Value, k, i int) (int, int) {
	src, stops, slots := p.Source, p.stops, t.slots
	for ; uint(k) < uint(len(slots)); k++ {
		v := slots[k].in(first)
		end, kind := stops.Next(i), bareKinds[memory.PairAt(src, i)]
		if kind <= marker {
			if memory.ByteAt(src, end) != slots[k].delimiter || memory.ByteAt(src, end-1) == ' ' {
				break
			}
			if kind == marker {
				p.markers++
			}
			v.Kind, v.At, v.N = kind, uint32(i), uint32(end-i)
			i = end + 1
			continue
		}
		if memory.ByteAt(src, i) != '"' {
			break
		}
		*v, end = p.usualQuoted(i)
		if v.Kind == irregular || memory.ByteAt(src, end) != slots[k].delimiter {
			break
		}
		i = end + 1
	}
	return k, i
}

// lineStart returns the indentation of the line at pos, and the byte after it.
func lineStart(src string, pos int) (indent int, first byte) {
	for ; ; indent += 8 {
		if x := memory.WordAt(src, pos+indent) ^ ' '*scalar.Ones; x != 0 {
			indent += bits.TrailingZeros64(x) >> 3
			return indent, memory.ByteAt(src, pos+indent)
		}
	}
}

// atUsualRow reports whether the line at pos has not been peeked, and is without doubt a row at indent with no number.
func (p *Parser) atUsualRow(indent int) bool {
	found, first := lineStart(p.Source, p.pos)
	return found == indent && first > ' ' && first != '#' && first != '@' && first != '.' && !p.peeked && p.pos < p.end
}

// fillRows reads usual rows while there is room, at most count unless that is negative, and
// returns how many. It reads none if the next line has been peeked.
func fillRows(p *Parser, t *table, count, indent int) (n int) {
	for p.markers = 0; n != count && p.atUsualRow(indent) && p.quota >= t.cost && cap(p.Values)-len(p.Values) >= len(t.template) && len(p.stack) < cap(p.stack); n++ {
		at, base := p.pos+indent, len(p.Values)
		block := p.Values[base : base+len(t.template)]
		if len(t.constants) > 0 {
			copy(block, t.template)
		}
		k, next := usualCells(p, t, &block[0], 0, at)
		if k < len(t.slots) || p.markers > 0 {
			break
		}
		p.Values = p.Values[:base+len(block)]
		p.pos, p.quota = next, p.quota-t.cost
		p.stack = append(p.stack, Value{Kind: Object, At: uint32(at), N: p.listNumber(t.list), First: uint32(base)})
	}
	return n
}

// usualQuoted reads the quoted string at i, and returns the offset after it. If the string has more
// than the short escapes, the value is irregular.
func (p *Parser) usualQuoted(i int) (Value, int) {
	src, kind := p.Source, Text
	for end := p.stops.Next(i + 1); ; end = p.stops.Next(end + 1) {
		switch c := memory.ByteAt(src, end); {
		case c == '"':
			return Value{Kind: kind, At: uint32(i + 1), N: uint32(end - i - 1)}, end + 1
		case c == '\\' && scalar.Unescapes[memory.ByteAt(src, end+1)] != 0:
			kind, end = Escaped, end+1
		case c != '|':
			return Value{Kind: irregular}, end
		}
	}
}

// usualBare returns the bare token between two offsets if it is longer than a marker and has nothing to
// trim, and otherwise an absent value.
func (p *Parser) usualBare(at, end int) Value {
	kind := bareKinds[memory.PairAt(p.Source, at)]
	if end-at < 2 || kind != Text && kind != Bare || memory.ByteAt(p.Source, end-1) <= ' ' {
		return Value{}
	}
	return Value{Kind: kind, At: uint32(at), N: uint32(end - at)}
}
