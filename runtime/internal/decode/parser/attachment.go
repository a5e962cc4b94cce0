package parser

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// attacher matches the lines below one row to its markers (spec 7.4.4 and 7.4.5).
type attacher struct {
	table  *table
	base   int // where the row's block begins
	indent int
	open   int  // markers without a value
	only   bool // the row has one marker
	next   int  // no column before this one has such a marker
	inline int  // no column before this one waits for an inline object
}

func (p *Parser) cell(a *attacher, column int) *Value {
	return a.table.slots[column].in(&p.Values[a.base])
}

// attachments reads what stands below a row whose cells have just been read, and returns the whole row.
func (p *Parser) attachments(t *table, row Value, base, indent int) Value {
	a, mark := attacher{table: t, base: base, indent: indent, open: p.markers, only: p.markers == 1}, len(p.stack)
	t.attached = true
	p.depth++
	for more := true; more && p.peek() >= indent; {
		dotted, inPlace := p.Source[p.pos] == '.', p.indent == indent || p.indent == indent+nestedIndent
		switch {
		case inPlace && dotted && a.open > 0 && !p.Lenient && p.usualAttachment(&a):
		case p.indent == indent && (!dotted && a.open == 0 || dotted && p.Lenient && p.atDottedRow(t)):
			more = false
		case inPlace && !dotted && p.waiting(&a) && !p.atNumber() && !p.atSection():
			p.inlineObject(&a, a.inline)
		case p.Lenient && a.open > 0 && p.looseAttachment(&a, inPlace):
		case inPlace && dotted:
			t.endsInline = false
			p.named(&a)
		case inPlace && p.indent > indent:
			p.failOrphanInline()
		default:
			more = false
		}
	}
	p.depth--
	if a.open > 0 && p.err == nil {
		p.continues(indent)
		column := p.firstOpen(&a)
		p.failShort(int(p.cell(&a, column).At), fault.MissingAttachment, `the marker has no attachment below its row; write one there, as in ".name [2]: a,b" or ".name {}" above its members`)
		p.inField(t.columns[column].name)
	}
	if p.truncated {
		p.checkClosed(int(row.At), indent, ".")
	}
	if len(p.stack) > mark {
		return p.addApart(t, row, mark)
	}
	return row
}

// firstOpen returns the first column whose marker has no value. There must be one.
func (p *Parser) firstOpen(a *attacher) int {
	block, slots, next := &p.Values[a.base], a.table.slots, a.next
	for slots[next].in(block).Kind < marker {
		next++
	}
	a.next = next
	return next
}

// waiting moves a.inline to the next column that can take an inline object, and reports whether there is one.
func (p *Parser) waiting(a *attacher) bool {
	for ; a.open > 0 && a.inline < len(a.table.columns); a.inline++ {
		if kind := p.cell(a, a.inline).Kind; kind == declared || kind == marker && a.table.columns[a.inline].inline.list != nil {
			return true
		}
	}
	return false
}

// named reads an attachment that starts with a dot and a name.
func (p *Parser) named(a *attacher) {
	at, t, where := p.pos, a.table, nesting{indent: a.indent + attachedIndent, rowIndent: a.indent}
	name, i, ok := p.looseKey(at+1, withSpaces|withPaths, "=[{:\n", fault.MalformedLine)
	if !ok || p.Source[i] != ' ' {
		p.fail(at, fault.MalformedLine, "an attachment is a dot, a key and a space, not %s; quote a cell that starts with a dot", fault.Excerpt(p.line(at)))
		return
	}
	number, kind := t.names.Find(name), Absent
	if number != none {
		kind = p.cell(a, number).Kind
	}
	switch {
	case kind == marker:
		p.fill(a, number, i, where, (*Parser).value)
	case kind == Object || kind == Array:
		p.fail(at, fault.DuplicateAttachment, "the row has a second attachment of this name")
	case kind != declared && names.HasSeparator(name):
		where.column = t.apartColumn(name)
		v := p.value(i, where)
		p.keys, p.stack = append(p.keys, name), append(p.stack, v)
	default:
		p.fail(at, fault.OrphanAttachment, "the row has no ^ in a column of this name")
	}
	p.inField(name)
}

// apartColumn returns what stands in for the column of a field that is set apart, which shares a schema like any other.
func (t *table) apartColumn(name string) *column {
	if t.apart == nil {
		t.apart = make(map[string]*column)
	}
	if t.apart[name] == nil {
		t.apart[strings.Clone(name)] = new(column)
	}
	return t.apart[name]
}

// fill puts the value that starts at i in the place of a column's marker.
func (p *Parser) fill(a *attacher, column, i int, where nesting, read func(*Parser, int, nesting) Value) {
	where.column = &a.table.columns[column]
	p.depth += where.column.level
	v := read(p, i, where)
	p.depth -= where.column.level
	if v.Kind < Object {
		p.fail(i, fault.InvalidAttachmentMarker, "^ stands for an object or an array; a scalar belongs in the cell")
	}
	*p.cell(a, column), a.open = v, a.open-1
}

// inlineObject reads a line of cells as the value of a column with an inline schema.
func (p *Parser) inlineObject(a *attacher, column int) {
	c, at, mark := &a.table.columns[column], p.pos, len(p.stack)
	if cell := p.cell(a, column); cell.Kind == declared && p.Token(cell) != c.inline.text {
		c.inline = p.inlineSchema(cell)
	}
	members, end := c.inline.list.Names, at-1
	p.depth += 1 + c.level
	p.checkDepth(at, p.depth)
	for k := 0; k < len(members) && p.err == nil; k++ {
		var v Value
		v, end = p.scalar(end+1, '|')
		p.inField(members[k])
		if (p.Source[end] == '\n') != (k == len(members)-1) {
			p.failWidth(k+1, end, len(members), fault.InlineWidthMismatch)
		}
		p.stack = append(p.stack, v)
	}
	p.depth -= 1 + c.level
	p.inField(c.name)
	p.consume(end)
	v := Value{Kind: Object, At: uint32(at), N: p.listNumber(c.inline.list), First: p.closeArray(at, mark).First}
	*p.cell(a, column), a.open, a.table.endsInline = v, a.open-1, true
}

// addApart returns a row of t with more members, which are on the stack from mark on.
func (p *Parser) addApart(t *table, row Value, mark int) Value {
	p.spend(int(row.At), apartCost*len(t.constants))
	keyMark := len(p.keys) - (len(p.stack) - mark)
	keys, values := slices.Clone(p.keys[keyMark:]), slices.Clone(p.stack[mark:])
	if i := p.index.Repeat(keys); i >= 0 {
		p.fail(int(values[i].At), fault.DuplicateAttachment, "the row has a second attachment named %s", fault.Excerpt(keys[i]))
	}
	p.keys, p.stack = p.keys[:keyMark], p.stack[:mark]
	for i, v := range p.Members(&row) {
		if v.Kind != Absent {
			p.keys, p.stack = append(p.keys, t.list.Names[i]), append(p.stack, v)
		}
	}
	p.keys, p.stack = append(p.keys, keys...), append(p.stack, values...)
	return p.closeObject(int(row.At), mark)
}

func (p *Parser) failUnnumbered() {
	p.fail(p.pos, fault.OrphanAttachment, "the attachment %s does not follow a row that starts with @; quote a cell that starts with a dot", fault.Excerpt(p.line(p.pos)))
}

func (p *Parser) failOrphanInline() {
	p.fail(p.pos, fault.OrphanInlineAttachment, "the row above has no marker with an inline schema left for %s; a value below a row needs a column of its name, with ^ in the cell", fault.Excerpt(p.line(p.pos)))
}
