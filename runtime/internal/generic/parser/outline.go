package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// The outline of a header is its text without the values of its constants: that of {id,state=open}
// is {id,state=}. Those values change with the data, and headers of one outline resolve alike.

// outline returns that of the header text at offset i, and leaves the offsets of its constants in
// p.constants. It checks nothing. The result is valid until the next call.
func (p *Parser) outline(i int, text string) string {
	p.constants, p.outlined = p.constants[:0], p.outlined[:0]
	src, end := p.Source, i+len(text)
	for at := p.nextConstant(i, end); at != none; at = p.nextConstant(i, end) {
		p.constants, p.outlined = append(p.constants, at), append(p.outlined, src[i:at]...)
		i = p.constantEnd(at)
	}
	if len(p.constants) == 0 {
		return text
	}
	p.outlined = append(p.outlined, src[i:max(i, end)]...)
	return rawmem.String(p.outlined)
}

// nextConstant returns the offset after the first "=" from i on that is outside quotes, or none.
func (p *Parser) nextConstant(i, end int) int {
	before, _, found := strings.Cut(p.Source[i:max(i, end)], "=")
	if !found {
		return none
	}
	at := i + len(before)
	if strings.Count(before, `"`)%2 != 0 || strings.Contains(before, `\`) {
		at = p.outsideQuotes(i, '=')
	}
	if at >= end {
		return none
	}
	return at + len("=")
}

// constantEnd returns the offset after the value at i. A faulty quoted string has no length.
func (p *Parser) constantEnd(i int) int {
	start := p.skipBlanks(i)
	if p.atInlineValue(start) {
		if n := JSONLen(p.Source[start:p.end]); n > 0 {
			return start + n
		}
		return p.lineEnd(start)
	}
	if p.Source[start] != '"' {
		return p.bareConstantEnd(start)
	}
	n, _, err := scalar.ScanQuoted(p.Source[start:], true)
	if err != nil {
		return start
	}
	return start + n
}

// readConstants gives t the values at p.constants, which belong to a header with the outline of t.
func (p *Parser) readConstants(t *table) {
	t.cost = t.plainCost
	for k, c := range t.constants {
		v, end := p.constant(p.skipBlanks(p.constants[k]), c.level)
		if v.Kind < Object {
			t.cost += p.share(t, &v)
		} else {
			t.cost += end - int(v.At) // since a reader goes through it for each row
		}
		if v.Kind >= Object && p.Header.Mark() != "" {
			p.shared = append(p.shared, v.At)
		}
		t.template[c.slot] = v
	}
}

// ownNames points the names of the entries into the outline of t, which has them in order. A name
// with escapes gets a copy of its own.
func (t *table) ownNames(entries []entry) {
	rest := t.outline
	for i := range entries {
		e := &entries[i]
		for rest[0] != e.key[0] {
			rest = rest[1:]
		}
		e.key, rest = rest[:len(e.key)], rest[len(e.key):]
		if name := strings.TrimPrefix(e.key, `"`); strings.HasPrefix(name, e.name) {
			e.name = name[:len(e.name)]
		} else {
			e.name = strings.Clone(e.name)
		}
		t.names.Names()[i] = e.name
	}
}
