package parser

import (
	"math"
	"slices"
)

// admit refuses a table that would expand beyond a limit, before any memory goes to its rows. For
// a large table it makes room at once, so that no garbage is left by growing.
func (p *Parser) admit(t *table, c count, where nesting) {
	if c.n != 0 {
		p.checkDepth(c.at, p.depth+t.levels)
	}
	small := c.n != unknown && int64(c.n)*int64(len(t.template)+t.cost) <= smallDocument/4
	// A lenient table may end at any member, so counting ahead for each would take quadratic time.
	if small || p.err != nil || p.stream.feed != nil && !p.Lenient || p.Lenient && where.amongMembers && (c.n == unknown || p.config.WrongCounts) {
		return
	}
	// A false count must not pass for a large table, unless the input bounds what it costs.
	rows, values, each := min(c.n, (p.end-p.pos)/len(t.columns)), len(t.template), int64(t.cost)
	if c.n == unknown || t.cost > 0 {
		rows = min(p.countRows(where.indent, c.n), (p.end-p.pos)/len(t.columns))
	}
	if t.packs && len(t.columns) >= wideTable {
		values = 0
	} else if t.packs {
		values -= len(t.constants)
	}
	if t.expands {
		each += int64(values * valueSize)
	}
	if int64(rows)*each > int64(p.quota) {
		p.report(c.at, p.config.OutputError())
		return
	}
	p.stack = doubled(p.stack, rows+1)
	if size := rows * (values + 1); size > smallDocument {
		p.reserve(t, size+2*smallDocument+2*len(t.template))
	}
}

// countRows returns how many of the lines ahead may be rows at indent, up to most unless that is unknown.
func (p *Parser) countRows(indent, most int) (rows int) {
	pos, found, peeked, feed, lenient := p.pos, p.indent, p.peeked, p.stream.feed, p.lenience
	// At its end a feed reports truncation, which must wait until the rows before it are read.
	p.stream.feed = nil
	for ; rows != most && p.peek() >= indent && (p.indent > indent || !p.atSection()); p.consume(p.lineEnd(p.pos)) {
		if p.indent == indent && p.Source[p.pos] != '.' {
			rows++
		}
	}
	// A fault or a comment on the way is found again in its turn.
	p.pos, p.indent, p.peeked, p.stream.feed, p.lenience, p.err = pos, found, peeked, feed, lenient, nil
	return rows
}

// reserve makes room for n values of rows of t, and reports whether the quota allows that.
func (p *Parser) reserve(t *table, n int) bool {
	return cap(p.Values)-len(p.Values) >= n || p.grow(t, n)
}

func (p *Parser) grow(t *table, n int) bool {
	if !t.expands || len(p.Values)+n <= smallDocument {
		p.Values = doubled(p.Values, n)
		return true
	}
	// With room for what the text may still hold, no append has to copy all that has expanded.
	spare := len(p.stack) + min(p.end-p.pos, smallInput)/2 + len(t.template)
	size := len(p.Values) + max(n, len(p.Values)/2) + spare
	p.spend(p.pos, min(size, math.MaxInt/valueSize)*valueSize)
	if p.err != nil {
		return false
	}
	p.Values = append(make([]Value, 0, size), p.Values...)
	return true
}

// doubled returns s with room for n more values. Left to append, a long slice would grow by a
// quarter at a time, and leave four times its size as garbage.
func doubled(s []Value, n int) []Value {
	if len(s) < 1<<10 || cap(s)-len(s) >= n {
		return slices.Grow(s, n)
	}
	return append(make([]Value, 0, len(s)+max(n, len(s))), s...)
}

// block returns where the next row of t goes, with all in it but the cells, or none after an error.
func (p *Parser) block(t *table) (base int) {
	base, t.spare = t.spare, none
	switch {
	case base == none:
		if !p.reserve(t, len(t.template)) {
			return none
		}
		base = len(p.Values)
		p.Values = p.Values[:base+len(t.template)]
		if len(t.template) > len(t.slots) {
			copy(p.Values[base:], t.template)
		}
	case t.group != none:
		p.Values[base+t.group] = t.template[t.group]
	}
	block := p.Values[base:]
	for _, o := range t.objects {
		v := t.template[o.slot]
		v.At, v.First = uint32(p.pos), v.First+uint32(base)
		block[o.slot] = v
	}
	return base
}
