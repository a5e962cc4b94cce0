package parser

import (
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// rows reads the body of a table.
func (p *Parser) rows(t *table, c count, where nesting) Value {
	if t.attached {
		p.forgetSchemas(t)
	}
	t.nests = false
	mark, keyMark := len(p.stack), len(p.keys)
	p.admit(t, c, where)
	switch {
	case p.lenient != nil:
		p.lenient.rows(p, t, c, where)
	case t.group != none:
		p.groups(t, c, where)
	default:
		p.flatRows(t, c, where)
	}
	p.recount(c, len(p.stack)-mark, "row")
	if t.keyed {
		return p.closeObject(c.at, mark)
	}
	if keys := p.keys[keyMark:]; len(keys) > 0 {
		if i := p.index.Repeat(keys); i >= 0 {
			p.forgetTruncation()
			p.fail(int(p.stack[mark+i].At), fault.DuplicateKey, "two rows have the key %s", fault.Excerpt(keys[i]))
		}
		p.popKeys(len(keys))
	}
	return p.closeArray(c.at, mark)
}

func (p *Parser) flatRows(t *table, c count, where nesting) {
	n, inline := 0, false
	for ; n != c.n; n++ {
		if t.usual && !t.nests && !t.packs && !inline {
			n += fillRows(p, t, c.n-n, where.indent)
		}
		p.drain(t, c)
		if n == c.n || p.peek() != where.indent && !p.continues(where.indent) || p.atSection() {
			break
		}
		if c.n == unknown && where.amongMembers && p.endsStream(t) {
			break
		}
		var row Value
		row, inline = p.row(t, n, where.indent)
		if !p.keep(t, row, n) {
			return
		}
	}
	p.drain(t, c)
	if inline && n == c.n && p.surplus(where) && p.Source[p.pos] != '@' {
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
	p.push(row)
	return true
}

func (p *Parser) pushKey(t *table, row Value) {
	switch cell := &t.key; {
	case t.keyed && (cell.Kind < Text || cell.Kind > Bare):
		p.fail(int(row.At), fault.InvalidKey, "the first cell of a keyed row is its key, a string; quote - and ~")
	case t.keyed:
		key, _ := p.String(cell)
		p.keys = append(p.keys, key)
	case cell.Kind == Absent || cell.Kind > Bare:
		code := fault.InvalidKey
		if t.group != none {
			code = fault.InvalidGroupHeader
		}
		p.fail(int(row.At), code, "the key of a row must be a scalar")
	default:
		if key := p.canonical(cell); p.err == nil {
			p.keys = append(p.keys, key)
		}
	}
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
		if !p.atDottedRow(t) || !p.allows(at, fault.OrphanAttachment, dottedRow) {
			p.failUnnumbered()
		}
	}
	p.spend(at, t.cost)
	base := p.block(t)
	if base == none {
		return row, false
	}
	row = Value{Kind: Object, At: uint32(at), N: t.nameList, First: uint32(base)}
	if t.keyed {
		row.First++
	}
	first := row.First
	markers := p.cells(t, base, i)
	if p.err != nil {
		return row, false
	}
	block := p.Values[base:]
	if t.keyed || t.identity != none {
		t.key = block[t.slots[max(t.identity, 0)].index()]
	}
	if len(t.objects) > 0 {
		p.settleObjects(t, base)
	}
	switch {
	case t.group != none && (markers > 0 || numbered):
		p.fail(at, fault.InvalidGroupHeader, "a row of a grouped table has no number and no attachments")
	case numbered || markers > 0 && p.allows(at, fault.InvalidAttachmentMarker, `the row has a ^ cell but does not start with "@`+strconv.Itoa(n)+` "`):
		row, inline = p.attachments(t, row, base, markers, indent)
	}
	if p.packing(t) && p.err == nil && row.First == first && p.worthPacking(t, at) {
		row = p.pack(t, row, base)
	}
	return row, inline
}
