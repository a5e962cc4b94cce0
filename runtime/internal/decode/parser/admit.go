package parser

import (
	"math"
	"slices"
)

// admit refuses a table that would expand beyond a limit, before any memory goes to its rows. For
// a large table it makes room at once, so that no garbage is left by growing.
func (p *Parser) admit(t *table, c count, where nesting) {
	if c.n == 0 {
		return
	}
	if p.depth+t.levels > p.config.MaxDepth {
		p.report(c.at, p.config.DepthError())
	}
	small := c.n != unknown && int64(c.n)*int64(len(t.template)+t.cost) <= smallDocument/4
	if small || p.err != nil || p.stream.feed != nil && !p.stream.feed.Whole() {
		return
	}
	// Such a table may end at any member, so counting ahead for each would take quadratic time.
	if p.lenient != nil && where.amongMembers && (c.n == unknown || p.config.WrongCounts) {
		return
	}
	rows := (p.end - p.pos) / len(t.columns)
	if c.n != unknown {
		rows = min(rows, c.n)
	}
	// A false count must not pass for a large table, unless the input bounds what it costs.
	if c.n == unknown || t.cost > 0 {
		rows = p.countRows(where.indent, rows)
	}
	values := len(t.template)
	if t.packs && len(t.columns) >= wideTable {
		values = 0
	} else if t.packs {
		values -= len(t.constants)
	}
	each := int64(t.cost)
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

// countRows returns how many of the lines ahead may be rows at indent, up to most.
func (p *Parser) countRows(indent, most int) (rows int) {
	p.unpeek()
	pos, feed := p.pos, p.stream.feed
	// At its end a feed reports truncation, which must wait until the rows before it are read.
	p.stream.feed = nil
	for ; rows < most && p.peek() >= indent && (p.indent > indent || !p.atSection()); p.consume(p.lineEnd(p.pos)) {
		if p.indent == indent && p.Source[p.pos] != '.' {
			rows++
		}
	}
	// A fault on the way is found again in its turn.
	p.stream.feed, p.err, p.pos, p.peeked = feed, nil, pos, false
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
