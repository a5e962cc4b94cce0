package parser

import (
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
	apart  int  // fields that are set apart, which wait on the stack
}

func (p *Parser) cell(a *attacher, column int) *Value {
	return a.table.slots[column].in(&p.Values[a.base])
}

// attachments reads what stands below a numbered row, and reports whether the last of it was an
// inline object.
func (p *Parser) attachments(t *table, row Value, base, markers, indent int) (_ Value, inline bool) {
	a := attacher{table: t, base: base, indent: indent, open: markers, only: markers == 1}
	t.attached = true
	p.depth++
	for p.peek() == indent || p.indent == indent+nestedIndent || a.open > 0 && p.indent > indent && p.indentedBelow(&a) {
		if p.Source[p.pos] == '.' {
			if p.lenient != nil && p.indent == indent && p.atDottedRow(t) {
				break
			}
			if p.lenient != nil || !p.usualAttachment(&a) {
				p.named(&a)
			}
			inline = false
			continue
		}
		column := p.waiting(&a)
		if column == none || p.atNumber() || p.atSection() {
			if a.open > 0 && p.memberBelow(&a) {
				inline = false
				continue
			}
			if p.indent > indent {
				p.failOrphanInline()
			}
			break
		}
		p.inlineObject(&a, column)
		inline = true
	}
	p.depth--
	if a.open > 0 && p.err == nil {
		if p.indent > indent {
			p.failIndent(indent)
		}
		column := p.firstOpen(&a)
		p.failShort(int(p.cell(&a, column).At), fault.MissingAttachment, `the marker has no attachment below its row; write one there, as in ".name [2]: a,b" or ".name {}" above its members`)
		fault.InField(p.err, t.columns[column].name)
	}
	p.checkClosed(int(row.At), indent, ".")
	if a.apart > 0 {
		p.spend(int(row.At), apartCost*len(t.constants))
		row = p.addApart(row, a.apart)
	}
	return row, inline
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

// waiting returns the next column that can take an inline object, or none.
func (p *Parser) waiting(a *attacher) int {
	for ; a.open > 0 && a.inline < len(a.table.columns); a.inline++ {
		if kind := p.cell(a, a.inline).Kind; kind == declared || kind == marker && a.table.columns[a.inline].inline.text != "" {
			return a.inline
		}
	}
	return none
}

// named reads an attachment that starts with a dot and a name.
func (p *Parser) named(a *attacher) {
	at, t := p.pos, a.table
	where := nesting{indent: a.indent + attachedIndent}
	name, i, ok := p.key(at + 1)
	if !ok || p.Source[i] != ' ' || p.Source[i+1] != '[' && p.Source[i+1] != '{' {
		name, i, ok = p.looseKey(at+1, withSpaces|withPaths, "=[{:\n", fault.MalformedLine)
		if entry := t.names.Find(name); ok && entry >= 0 && p.looseAttachment(a, int(t.byName[entry]), i) {
			return
		}
	}
	if !ok || p.Source[i] != ' ' {
		p.fail(at, fault.MalformedLine, "an attachment is a dot, a key and a space, not %s; quote a cell that starts with a dot", fault.Excerpt(p.line(at)))
		return
	}
	column := none
	if entry := t.names.Find(name); entry >= 0 {
		column = int(t.byName[entry])
	}
	kind := Absent
	if column != none {
		kind = p.cell(a, column).Kind
	}
	switch {
	case kind == marker:
		p.fill(a, column, i, where)
	case kind == Object || kind == Array:
		p.fail(at, fault.DuplicateAttachment, "the row has a second attachment of this name")
	case kind != declared && names.HasSeparator(name):
		v := p.apartValue(t, name, i, where)
		p.keys, p.stack = append(p.keys, name), append(p.stack, v)
		a.apart++
	default:
		p.fail(at, fault.OrphanAttachment, "the row has no ^ in a column of this name")
	}
	if p.err != nil {
		fault.InField(p.err, name)
	}
}

// apartValue reads the attachment of a field that is set apart, which shares a schema like any other.
func (p *Parser) apartValue(t *table, name string, i int, where nesting) Value {
	if p.Source[p.skipBlanks(i)] != '[' {
		return p.value(i, where)
	}
	where.column, p.rowIndent = &column{shared: t.apart[name]}, where.indent-attachedIndent
	v := p.value(i, where)
	if shared := where.column.shared; shared != t.apart[name] {
		if t.apart == nil {
			t.apart = make(map[string]*table)
		}
		t.apart[strings.Clone(name)] = shared
	}
	return v
}

// fill reads the value of a column's marker, which starts at i.
func (p *Parser) fill(a *attacher, column, i int, where nesting) {
	c := &a.table.columns[column]
	where.column, p.rowIndent = c, a.indent
	p.depth += c.level
	v := p.value(i, where)
	p.depth -= c.level
	p.attach(a, column, i, v)
}

// attach puts v, which starts at i, in the place of a column's marker.
func (p *Parser) attach(a *attacher, column, i int, v Value) {
	switch c := &a.table.columns[column]; v.Kind {
	case Object:
	case Array:
		p.addToColumn(c, v)
	default:
		p.fail(i, fault.InvalidAttachmentMarker, "^ stands for an object or an array; a scalar belongs in the cell")
	}
	*p.cell(a, column) = v
	a.open--
}

func (p *Parser) addToColumn(c *column, array Value) {
	if c.id == 0 {
		c.id, p.ColumnTotals = uint32(len(p.ColumnTotals)), append(p.ColumnTotals, 0)
	}
	p.Values[array.First-1].N = c.id
	p.ColumnTotals[c.id] += int(array.N)
}

// inlineObject reads a line of cells as the value of a column with an inline schema.
func (p *Parser) inlineObject(a *attacher, column int) {
	c, at := &a.table.columns[column], p.pos
	if cell := p.cell(a, column); cell.Kind == declared {
		p.inlineSchema(cell, &c.inline)
	}
	if p.depth+c.level >= p.config.MaxDepth {
		p.report(at, p.config.DepthError())
	}
	members, mark := p.NameLists[c.inline.nameList], len(p.stack)
	end := at - 1
	p.depth += 1 + c.level
	for k := 0; k < len(members) && p.err == nil; k++ {
		var v Value
		v, end = p.scalar(end+1, '|')
		if p.err != nil {
			fault.InField(p.err, members[k])
		} else if (p.Source[end] == '\n') != (k == len(members)-1) {
			p.failWidth(k+1, end, len(members), fault.InlineWidthMismatch)
		}
		p.stack = append(p.stack, v)
	}
	p.depth -= 1 + c.level
	if p.err != nil {
		fault.InField(p.err, c.name)
	}
	p.consume(end)
	first := p.closeArray(at, mark).First
	*p.cell(a, column) = Value{Kind: Object, At: uint32(at), N: c.inline.nameList, First: first}
	a.open--
}

// addApart returns the row with n more members, which are on top of the stack.
func (p *Parser) addApart(row Value, n int) Value {
	mark, keyMark := len(p.stack)-n, len(p.keys)-n
	if i := p.index.Repeat(p.keys[keyMark:]); i >= 0 {
		p.fail(int(p.stack[mark+i].At), fault.DuplicateAttachment, "the row has a second attachment named %s", fault.Excerpt(p.keys[keyMark+i]))
	}
	// Push the row's own members, then those set apart again, and drop the first copy of those.
	for i, name := range p.NameLists[row.N] {
		if v := p.Values[int(row.First)+i]; v.Kind != Absent {
			p.keys, p.stack = append(p.keys, name), append(p.stack, v)
		}
	}
	p.keys, p.stack = append(p.keys, p.keys[keyMark:keyMark+n]...), append(p.stack, p.stack[mark:mark+n]...)
	whole := p.closeObject(int(row.At), mark+n)
	p.stack = p.stack[:mark]
	p.popKeys(n)
	return whole
}

func (p *Parser) failUnnumbered() {
	p.fail(p.pos, fault.OrphanAttachment, "the attachment %s does not follow a row that starts with @; quote a cell that starts with a dot", fault.Excerpt(p.line(p.pos)))
}

func (p *Parser) failOrphanInline() {
	p.fail(p.pos, fault.OrphanInlineAttachment, "the row above has no marker with an inline schema left for %s; a value below a row needs a column of its name, with ^ in the cell", fault.Excerpt(p.line(p.pos)))
}
