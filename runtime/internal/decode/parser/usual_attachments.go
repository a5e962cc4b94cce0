package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// usualAttachment reads the attachment in the line that was peeked, if that is for the first open
// marker and spells its name as the header does. That saves reading the name and looking it up.
// Without this file, rows with several short lists take over a quarter more instructions to decode.
func (p *Parser) usualAttachment(a *attacher) bool {
	src, column := p.Source, p.firstOpen(a)
	c, cell, name := &a.table.columns[column], p.cell(a, column), p.pos+len(".")
	i := name + len(c.key)
	if cell.Kind != marker || !strings.HasPrefix(src[name:], c.key) || src[i] != ' ' {
		return false
	}
	a.next, a.table.endsInline = column+1, false
	if v := p.usualValue(c, i+1, a.indent+attachedIndent); v.Kind != Absent {
		*p.cell(a, column), a.open = v, a.open-1
	} else {
		p.fill(a, column, i, nesting{indent: a.indent + attachedIndent, rowIndent: a.indent}, (*Parser).value)
	}
	p.inField(c.name)
	return true
}

// usualValue reads the value at an offset that is attached to c, if it is empty, a short inline array,
// or a few usual rows under a shared schema. Otherwise it returns an absent value.
func (p *Parser) usualValue(c *column, at, indent int) (v Value) {
	if p.depth+c.level+1 >= p.config.MaxDepth {
		return v
	}
	// The count is the one byte that is free in "[0]:" and "[0]\n".
	const free = 0xFF << 8
	word := uint32(memory.WordAt(p.Source, at))
	n, body := int(byte(word>>8)-'0'), at+len("[0]:")
	switch {
	case word<<8 == ('{'|'}'<<8|'\n'<<16)<<8 && p.endsBody(at+len("{}\n"), indent):
		return p.closeObject(at, len(p.stack))
	case n > 9:
	case word&^free == '['|']'<<16|':'<<24:
		v = p.inline(body, count{at: at, n: n})
	case word&^free != '['|']'<<16|'\n'<<24:
	case n == 0 && p.endsBody(body, indent):
		v = Value{Kind: Array, At: uint32(at)}
	case c.shared != nil && c.shared.usual:
		line, mark, values, quota := p.pos, len(p.stack), len(p.Values), p.quota
		p.pos, p.peeked = body, false
		if fillRows(p, c.shared, n, indent) < n || !p.endsBody(p.pos, indent) {
			p.pos, p.peeked, p.stack, p.Values, p.quota = line, true, p.stack[:mark], p.Values[:values], quota
			return v
		}
		v = p.closeArray(at, mark)
	}
	return v
}

// endsBody peeks at the line at pos if that plainly has content at less than indent, and reports whether it has.
func (p *Parser) endsBody(pos, indent int) bool {
	found, first := lineStart(p.Source, pos)
	if found >= indent || first <= ' ' || first == '#' || pos >= p.end {
		return false
	}
	p.pos, p.indent, p.peeked = pos+found, found, true
	return true
}
