package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

const groupPrefix = "group="

// groupColumn checks the header of a grouped table (spec 7.4.8), whose "group=" is at the given
// offset, and returns the entry that it names.
func (p *Parser) groupColumn(t *table, at int) int {
	name, end, ok := p.key(at + len(groupPrefix))
	group, keys := t.names.Find(name), 0
	for _, e := range p.entries {
		if e.identity {
			keys++
			ok = ok && !e.constant
		}
	}
	switch {
	case keys != 1:
		p.fail(at, fault.InvalidGroupHeader, "a grouped table marks exactly one column with @, not %d", keys)
	case !ok || p.Source[p.skipBlanks(end)] != '\n' || group < 0 || p.entries[group].identity || p.entries[group].constant:
		p.fail(at, fault.InvalidGroupHeader, "%s must name a declared column that is neither the key nor a constant, and the key must have cells", fault.Excerpt(p.line(at)))
	}
	t.groupBy = strings.Clone(name)
	return group
}

// groups reads the body of a grouped table. Only position tells a subheader from a row.
func (p *Parser) groups(t *table, c count, where nesting) {
	var seen names.Index
	n := 0
	for n != c.n && p.continues(where.indent) && !p.atSection() {
		at := p.pos
		value, size := p.subheader(t)
		_, added := seen.Add(p.canonical(&value))
		if !added {
			p.fail(at, fault.DuplicateGroup, "the group %s occurs twice", fault.Excerpt(p.Token(&value)))
		}
		cost := p.share(t, &value)
		t.template[t.group] = value
		for i := 0; i < size && p.err == nil; i++ {
			if !p.continues(where.indent) || p.atSection() {
				p.failShort(at, fault.CountMismatch, "the group declares %d rows but there are %d", size, i)
				return
			}
			p.spend(p.pos, cost)
			row, _ := p.row(t, n, where.indent)
			if !p.keep(t, row, n) {
				return
			}
			p.drain(t, c)
			n++
		}
		if c.n != unknown && n > c.n {
			p.fail(at, fault.CountMismatch, "%s but the groups have more", header.Declared(p.declared(c), "row"))
		}
	}
	p.endBody(c, n, where, "row")
}

// subheader reads a line of the form "name=value [count]".
func (p *Parser) subheader(t *table) (value Value, size int) {
	at, line := p.pos, p.line(p.pos)
	name, i, ok := p.key(at)
	bracket := at + strings.LastIndex(line, " [")
	if !ok || name != t.groupBy || p.Source[i] != '=' || bracket <= i || !strings.HasSuffix(line, "]") {
		p.fail(at, fault.InvalidGroupHeader, "%s stands where a group is expected: %s=value [count]", fault.Excerpt(line), t.groupBy)
		return value, 0
	}
	i = min(p.skipBlanks(i+1), bracket)
	if p.Source[i] == '"' {
		value, i = p.quoted(i)
		if i > bracket || p.skipBlanks(i) != bracket+1 {
			p.fail(i, fault.TrailingCharacters, "the group's count must follow its closing quote")
		}
	} else {
		value = p.bareConstant(i, bracket)
	}
	text := p.Source[bracket+len(" [") : at+len(line)-len("]")]
	size, ok = header.Count(text)
	if !ok || size == 0 {
		p.fail(bracket+1, fault.InvalidCount, "%s is not the count of a group: 1 or more, without a leading zero", fault.Excerpt(text))
	}
	p.consume(p.lineEnd(at))
	return value, size
}
