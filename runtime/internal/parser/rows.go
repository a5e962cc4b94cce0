package parser

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// rows reads the body of a table.
func (p *Parser) rows(t *table, c count, where place) Value {
	if t.attached {
		p.forgetSchemas(t)
	}
	mark, keyMark := len(p.stack), len(p.keys)
	p.admit(t, c, where)
	if t.group != none {
		p.groups(t, c, where)
	} else {
		p.flatRows(t, c, where)
	}
	p.recount(c, len(p.stack)-mark, "row")
	if t.keyed {
		return p.closeObject(c.at, mark)
	}
	if keys := p.keys[keyMark:]; len(keys) > 0 {
		if i := p.index.Repeat(keys); i >= 0 {
			p.forgetCut()
			p.fail(int(p.stack[mark+i].At), fault.DuplicateKey, "two rows have the key %s", fault.Excerpt(keys[i]))
		}
		p.popKeys(len(keys))
	}
	return p.closeArray(c.at, mark)
}

// admit refuses a table that would expand beyond a limit, before any memory goes to its rows.
func (p *Parser) admit(t *table, c count, where place) {
	if c.n == 0 {
		return
	}
	if p.depth+t.levels > p.config.MaxDepth {
		p.report(c.at, p.config.DepthError())
	}
	// Counting the lines is worth it only if the shortest possible rows could be too many.
	most := min(c.n, p.end)
	if c.n == unknown {
		most = (p.end - p.pos) / len(t.columns)
	}
	if int64(most)*int64(t.cost) <= int64(p.budget) || p.err != nil || p.stream.feed != nil && !p.stream.feed.Whole() {
		return
	}
	p.unpeek()
	pos, affordable, feed := p.pos, p.budget/t.cost, p.stream.feed
	// At its end a feed reports a cut, which must wait until the rows before it are read.
	p.stream.feed = nil
	for lines := 0; p.peek() >= where.indent && (p.indent > where.indent || !p.atSection()); p.consume(p.lineEnd(p.pos)) {
		if p.indent == where.indent && p.Source[p.pos] != '.' {
			lines++
		}
		if lines > affordable {
			p.report(c.at, p.config.OutputError())
		}
	}
	if p.stream.feed = feed; p.err == nil {
		p.pos, p.peeked = pos, false
	}
}

func (p *Parser) flatRows(t *table, c count, where place) {
	n, inline := 0, false
	for ; n != c.n; n++ {
		if t.plain && p.err == nil {
			if next := p.plainRows(t, n, c.n, where.indent); next > n {
				n, inline = next, false
			}
		}
		if p.drain(t, c); n == c.n || !p.continues(where.indent) || p.atSection() {
			break
		}
		if c.n == unknown && where.amongMembers && p.endsStream(t) {
			break
		}
		var row Value
		if row, inline = p.row(t, n, where.indent); !p.keep(t, row, n) {
			return
		}
	}
	if p.drain(t, c); inline && n == c.n && p.surplus(where) && p.Source[p.pos] != '@' {
		p.failOrphanInline()
	}
	p.endBody(c, n, where, "row")
}

// endsStream reports whether the next line is a member after a table without a count. Only the
// lack of a second cell can tell it from a row.
func (p *Parser) endsStream(t *table) bool {
	return len(t.columns) > 1 && p.atMember() && p.Source[p.outsideQuotes(p.pos, '|')] == '\n'
}

// keep pushes row n, with its key if the table has keys. After an error it reports false.
func (p *Parser) keep(t *table, row Value, n int) bool {
	if p.err == nil && (t.keyed || t.identity != none) {
		p.pushKey(t, row)
	}
	if p.err != nil {
		fault.InElement(p.err, n)
		return false
	}
	p.stack = append(p.stack, row)
	return true
}

func (p *Parser) pushKey(t *table, row Value) {
	cell := &t.key
	if t.keyed {
		key, _ := p.String(cell)
		if cell.Kind < Text || cell.Kind > Bare {
			p.fail(int(row.At), fault.InvalidKey, "the first cell of a keyed row is its key, a string; quote - and ~")
			return
		}
		p.keys = append(p.keys, key)
		return
	}
	if cell.Kind == Absent || cell.Kind > Bare {
		p.fail(int(row.At), t.identityFault(), "the key of a row must be a scalar")
		return
	}
	if key := p.canonical(cell); p.err == nil {
		p.keys = append(p.keys, key)
	}
}

func (t *table) identityFault() string {
	if t.group != none {
		return fault.InvalidGroupHeader
	}
	return fault.InvalidKey
}

// canonical returns a text that equal scalars share.
func (p *Parser) canonical(v *Value) string {
	var buf [64]byte
	text, err := p.AppendCanonical(buf[:0], v)
	if err != nil {
		p.report(int(v.At), err)
	}
	if token := p.Token(v); token == string(text) {
		return token
	}
	return string(text)
}

// row reads row n with its attachments, and reports whether one of them was an inline object.
func (p *Parser) row(t *table, n, indent int) (row Value, inline bool) {
	at, i, numbered := p.pos, p.pos, false
	switch p.Source[at] {
	case '@':
		i, numbered = p.id(n)
	case '.':
		p.failUnnumbered()
	}
	p.spend(at, t.cost)
	base := len(p.Values)
	p.Values = slices.Grow(p.Values, len(t.template))[:base+len(t.template)]
	block := p.Values[base:]
	if t.preset {
		copy(block, t.template)
		for _, o := range t.objects {
			block[o.slot].At = uint32(at)
			block[o.slot].First += uint32(base)
		}
	}
	row = Value{Kind: Object, At: uint32(at), N: t.layout, First: uint32(base)}
	if t.keyed {
		row.First++
	}
	markers := p.cells(t, block, i)
	if p.err != nil {
		return row, false
	}
	t.key = block[t.slots[max(t.identity, 0)].index()]
	if len(t.objects) > 0 {
		p.settleObjects(t, block)
	}
	switch {
	case t.group != none && (markers > 0 || numbered):
		p.fail(at, fault.InvalidGroupHeader, "a row of a grouped table has no number and no attachments")
	case numbered:
		return p.attachments(t, row, base, markers, indent)
	case markers > 0:
		p.fail(at, fault.InvalidAttachmentMarker, `a row with a ^ cell must start with "@%d "`, n)
	}
	return row, false
}
