package parser

import (
	"cmp"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// rows reads the body of a table.
func (p *Parser) rows(t *table, c count, where nesting) Value {
	t.release() // a shared schema has been used before
	t.busy, t.nests, t.endsInline = true, false, false
	p.install(t)
	p.admit(t, c, where)
	mark, keyMark := len(p.stack), len(p.keys)
	var n, doubt int
	if t.group != none {
		n = p.groups(t, c, where)
	} else {
		n, doubt = p.flatRows(t, c, where)
	}
	p.endBody(c, n, where, "row")
	if p.Lenient && n != c.n {
		p.checkUncounted(t, c, doubt)
	}
	p.recount(c, len(p.stack)-mark, "row")
	if t.keyed {
		return p.closeObject(c.at, mark)
	}
	if t.identity != none {
		if i := p.index.Repeat(p.keys[keyMark:]); i >= 0 {
			p.failDuplicate(int(p.stack[mark+i].At), p.keys[keyMark+i])
		}
		p.keys = p.keys[:keyMark]
	}
	return p.closeArray(c.at, mark)
}

// flatRows reads the rows of a table without groups, and returns their number. A lenient parser also returns
// the offset of the first that only a right count can vouch for, or 0.
func (p *Parser) flatRows(t *table, c count, where nesting) (n, doubt int) {
	open := p.config.WrongCounts
	for ; n != c.n || open; n++ {
		if t.usual && !t.nests && !t.packs && !p.Lenient {
			n += fillRows(p, t, c.n-n, where.indent)
		}
		p.drain(t, c)
		if n == c.n && !open || p.peek() != where.indent && !p.continues(where.indent) || p.atSection() {
			break
		}
		// Where no count ends the table, only the lack of a second cell can tell a member from a row.
		if (c.n == unknown || open) && where.amongMembers && p.atMember() && (n == c.n || len(t.columns) > 1 && p.atOneCell()) {
			break
		}
		if p.Lenient {
			doubt = cmp.Or(doubt, p.checkRow(t, c, n))
		}
		p.row(t, n, where.indent)
	}
	p.drain(t, c)
	if t.endsInline && n == c.n && p.surplus(where) && p.Source[p.pos] != '@' {
		p.failOrphanInline()
	}
	if n == 0 && c.n != 0 && (c.missing() || open && !c.streamed()) && p.atOuterRow(where) {
		p.fail(c.at, fault.InvalidIndent, "the rows of a table below a row are not indented; indent them, or write [0] if there are none")
	}
	return n, doubt
}

// atOneCell reports whether the line that was peeked has no "|" outside quotes.
func (p *Parser) atOneCell() bool { return p.Source[p.outsideQuotes(p.pos, '|')] == '\n' }

// pushKey pushes the key of the row at an offset, which is the given cell.
func (p *Parser) pushKey(t *table, cell Value, at int) {
	var key string
	switch {
	case t.keyed && cell.Kind >= Text && cell.Kind <= Bare:
		key, _ = p.String(&cell)
	case t.keyed:
		p.fail(at, fault.InvalidKey, "the first cell of a keyed row is its key, a string; quote - and ~")
	case cell.Kind != Absent && cell.Kind <= Bare:
		key = p.canonical(&cell)
	case t.group != none:
		p.fail(at, fault.InvalidGroupHeader, "the key of a row must be a scalar")
	default:
		p.fail(at, fault.InvalidKey, "the key of a row must be a scalar")
	}
	if p.err == nil {
		p.keys = append(p.keys, key)
	}
}

// canonical returns a text that equal scalars share.
func (p *Parser) canonical(v *Value) string {
	var buf [64]byte
	text, err := p.AppendCanonical(buf[:0], v)
	p.stop(err)
	if token := p.Token(v); token == string(text) {
		return token
	}
	return string(text)
}

// row reads row n with its attachments. It pushes the row, and its key if the table has keys.
func (p *Parser) row(t *table, n, indent int) {
	at, i, numbered := p.pos, p.pos, false
	if p.Source[at] == '@' {
		i, numbered = p.id(n)
	} else if p.Source[at] == '.' && (!p.atDottedRow(t) || !p.allows(at, fault.OrphanAttachment, "the first cell starts with a dot but lacks its quotes")) {
		p.failUnnumbered()
	}
	p.spend(at, t.cost)
	base := p.block(t)
	if base == none || !p.cells(t, base, i) {
		fault.InElement(p.err, n)
		return
	}
	first := uint32(base)
	if t.keyed {
		first++
	}
	row, key := Value{Kind: Object, At: uint32(at), N: p.listNumber(t.list), First: first}, *t.slots[max(t.identity, 0)].in(&p.Values[base])
	t.endsInline = false
	if len(t.objects) > 0 {
		p.settleObjects(t, base)
	}
	switch {
	case t.group != none && (p.markers > 0 || numbered):
		p.fail(at, fault.InvalidGroupHeader, "a row of a grouped table has no number and no attachments")
	case numbered || p.markers > 0 && p.allows(at, fault.InvalidAttachmentMarker, `the row has a ^ cell but does not start with "@`+strconv.Itoa(n)+` "`):
		row = p.attachments(t, row, base, indent)
	}
	if t.packs && p.err == nil && row.First == first && p.worthPacking(t, at) {
		row = p.pack(t, row, base)
	}
	if t.keyed || t.identity != none {
		p.pushKey(t, key, at)
	}
	if p.err != nil {
		fault.InElement(p.err, n)
		return
	}
	p.push(row)
}
