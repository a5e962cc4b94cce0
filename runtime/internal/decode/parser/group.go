package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

const groupPrefix = "group="

// groupColumn checks the header of a grouped table (spec 7.4.8), whose "group=" is at the given
// offset. It marks the entry that this names, and returns the name.
func (p *Parser) groupColumn(entries []entry, at int) string {
	name, end, ok := p.key(at + len(groupPrefix))
	keys, groups := 0, 0
	for i, e := range entries {
		if e.identity {
			keys, ok = keys+1, ok && !e.constant
		} else if e.name == name && !e.constant {
			groups, entries[i].group = groups+1, true
		}
	}
	if !ok || keys != 1 || groups != 1 || p.Source[p.skipBlanks(end)] != '\n' {
		p.fail(at, fault.InvalidGroupHeader, "a grouped table marks exactly one column with @, and %s must name another; neither may be a constant", fault.Excerpt(p.line(at)))
	}
	return name
}

// groups reads the rows of a grouped table, and returns their number. Only position tells a subheader from a row.
func (p *Parser) groups(t *table, c count, where nesting) (n int) {
	var seen names.Index
	for n != c.n && p.continues(where.indent) && !p.atSection() {
		at := p.pos
		value, size := p.subheader(t)
		if _, added := seen.Add(p.canonical(&value)); !added {
			p.fail(at, fault.DuplicateGroup, "the group %s occurs twice", fault.Excerpt(p.Token(&value)))
		}
		cost, first := p.share(t, &value), n
		t.template[t.group] = value
		for ; n-first < size && p.continues(where.indent) && !p.atSection(); n++ {
			p.spend(p.pos, cost)
			p.row(t, n, where.indent)
			p.drain(t, c)
		}
		if n-first < size {
			p.failShort(at, fault.CountMismatch, "the group declares %d rows but there are %d", size, n-first)
		} else if c.n != unknown && n > c.n {
			p.fail(at, fault.CountMismatch, "%s but the groups have more", header.Declared(p.declared(c), "row"))
		}
	}
	return n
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
			p.failTrailing(i)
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
