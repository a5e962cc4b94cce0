package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// The outline of a header is its text without the values of its constants: that of {id,state=open}
// is {id,state=}. Those values change with the data, and headers of one outline resolve alike.

// constantText is the value of a constant in a header.
type constantText struct {
	at, end int
	value   Value // absent unless it is a usual one
}

// outline returns that of the header text at offset i, and leaves the values of its constants in
// p.constants. It checks nothing. The result is valid until the next call.
func (p *Parser) outline(i int, text string) string {
	p.constants, p.outlined = p.constants[:0], p.outlined[:0]
	src, end := p.Source, i+len(text)
	for at := p.nextConstant(i, end); at != none; at = p.nextConstant(i, end) {
		c := constantText{at: p.skipBlanks(at)}
		p.outlined = append(p.outlined, src[i:at]...)
		c.value, c.end = p.passConstant(c.at)
		p.constants, i = append(p.constants, c), c.end
	}
	if len(p.constants) == 0 {
		return text
	}
	p.outlined = append(p.outlined, src[i:max(i, end)]...)
	return memory.String(p.outlined)
}

// nextConstant returns the offset after the first "=" from i on that is outside quotes, or none.
func (p *Parser) nextConstant(i, end int) int {
	n := strings.IndexByte(p.Source[i:max(i, end)], '=')
	if n < 0 {
		return none
	}
	at, before := i+n, p.Source[i:i+n]
	if p.stops.Next(i) < at && (strings.Count(before, `"`)%2 != 0 || strings.Contains(before, `\`)) {
		at = p.outsideQuotes(i, '=')
	}
	if at >= end {
		return none
	}
	return at + len("=")
}

// passConstant returns the value at an offset if it is a usual one, and in any case the offset after it.
// A faulty quoted string has no length.
func (p *Parser) passConstant(at int) (Value, int) {
	switch {
	case p.atInlineValue(at):
		if v, end := p.usualInline(at, p.depth+1); end != none {
			return v, end
		}
		if n := JSONLen(p.Source[at:p.end]); n > 0 {
			return Value{}, at + n
		}
		return Value{}, p.lineEnd(at)
	case p.Source[at] == '"':
		if v, end := p.usualQuoted(at); v.Kind != irregular {
			return v, end
		}
		if n, _, err := scalar.ScanQuoted(p.Source[at:], true); err == nil {
			return Value{}, at + n
		}
		return Value{}, at
	}
	end := p.bareConstantEnd(at)
	return p.usualBare(at, end), end
}

// readConstants gives t the values at p.constants, which belong to a header with the outline of t.
func (p *Parser) readConstants(t *table) {
	t.cost = t.plainCost
	for k, c := range t.constants {
		v := p.constants[k].value
		// A container was read without regard to the flattened objects around it, which add to its depth.
		if v.Kind == Absent || v.Kind >= Object && c.level > 0 {
			v, _ = p.constant(p.constants[k].at, c.level)
		}
		if v.Kind < Object {
			t.cost += p.share(t, &v)
		} else {
			t.cost += p.constants[k].end - int(v.At) // since a reader goes through it for each row
		}
		if v.Kind >= Object && p.Header.Mark() != "" {
			p.shared = append(p.shared, v.At)
		}
		t.template[c.slot] = v
	}
}
