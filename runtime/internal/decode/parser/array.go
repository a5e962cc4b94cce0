package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// nesting is where a container with a count stands.
type nesting struct {
	indent       int     // of its body
	amongMembers bool    // members of the parent may follow at that indentation
	inlineOnly   bool    // it has no "##", so its elements must be on its line
	column       *column // the column that it is attached to, if any
	rowIndent    int     // and the indentation of that row
}

// value reads what follows an item's number or an attachment's name.
func (p *Parser) value(i int, where nesting) Value {
	switch i = p.skipBlanks(i); {
	case p.Source[i] == '=':
		return p.assigned(i + 1)
	case strings.HasPrefix(p.Source[i:], "{}"):
		header := p.indent
		p.endLine(i + len("{}"))
		if p.Lenient && p.peek() > header && p.atMember() && p.atOneCell() {
			where = p.reindent(count{n: 1}, where, header)
		}
		v := p.object(i, where.indent)
		p.checkClosed(i, where.indent, "")
		return v
	case !isOpener(p.Source[i]):
		p.fail(i, fault.MalformedLine, "%s stands where =value, {} or [count] is expected", fault.Excerpt(p.line(i)))
		return Value{}
	}
	return p.counted(i, fault.MalformedLine, where)
}

// counted reads an array or a keyed table from where its count belongs. The header alone decides
// the grammar of the body (spec 7.3). If there is no bracket, a strict parser gives an error the code.
func (p *Parser) counted(at int, code string, where nesting) (v Value) {
	c, i := count{at: at, n: unknown, deferred: none}, at
	switch src := p.Source; {
	case src[at] == '[' && src[at+1]-'0' <= 9 && src[at+2] == ']':
		c.n, i = int(src[at+1]-'0'), at+len("[0]")
	case src[at] == '[' && p.opensJSON(at):
		return p.json(at, fault.InvalidCount)
	case src[at] == '[':
		c, i = p.count(at)
	case p.opensJSON(at):
		return p.json(at, code)
	default:
		p.allows(at, code, noCount)
	}
	if p.err != nil {
		return v
	}
	p.enter(c.at)
	i = p.skipBlanks(i)
	if where.inlineOnly && p.Source[i] == '{' && p.allows(i, fault.MalformedLine, `the table lacks "## " before its key`) {
		where = nesting{indent: p.indent, amongMembers: true}
	}
	switch {
	case c.keyed && (p.Source[i] != '{' || where.inlineOnly):
		p.fail(i, fault.MalformedLine, "a keyed table needs ## before it and its columns in braces after its count")
	case p.Source[i] == ':' && p.Lenient:
		v = p.looseList(i+1, c)
	case p.Source[i] == ':':
		v = p.inline(i+1, c)
	case where.inlineOnly && c.n == 0 && p.Source[i] == '\n' && p.allows(i, fault.MalformedLine, `the empty list lacks "## " before its key`):
		v = p.inline(i, c)
	case where.inlineOnly:
		p.fail(i, fault.MalformedLine, `an inline array needs ":" after its count, and any other "## " before its key`)
	case p.Source[i] == '{':
		v = p.declaredTable(i, c, where)
	default:
		header := p.indent
		p.endLine(i)
		where = p.reindent(c, where, header)
		if col := where.column; col != nil && col.shared != nil && (p.atUsualRow(where.indent) || !p.atItem(where.indent)) {
			v = p.rows(col.shared, c, where)
		} else {
			v = p.items(c, where)
		}
	}
	p.depth--
	return v
}

// inline reads the elements after the colon of an inline array (spec 7.5).
func (p *Parser) inline(i int, c count) Value {
	v := Value{Kind: Array, At: uint32(c.at), First: uint32(len(p.Values))}
	if c.n > smallDocument || c.n == unknown {
		p.Values = doubled(p.Values, strings.Count(p.line(i), ",")+smallDocument/64)
	}
	i = p.skipBlanks(i)
	last := i // where the latest element ends
	for p.Source[last] != '\n' && p.err == nil {
		end := p.delimiter(i, ',')
		element := p.usualBare(i, end)
		if element.Kind == Absent {
			if first := p.skipBlanks(i); p.atInlineValue(first) {
				p.fail(first, fault.MalformedLine, "a list with a count holds only scalars; write key=[...] without one, or quote a string that starts with a bracket")
			}
			element, end = p.scalar(i, ',')
			if p.err != nil {
				fault.InElement(p.err, int(v.N))
				return v
			}
		}
		p.Values = append(p.Values, element)
		v.N++
		i, last = end+1, end
	}
	p.endInline(c, int(v.N), last)
	return v
}

// endInline checks the count of an inline array of n elements, and consumes its line.
func (p *Parser) endInline(c count, n, lineFeed int) {
	p.consume(lineFeed)
	// A line feed shows the end of a list without a count.
	if n != c.n && p.err == nil && !c.missing() && !p.settle(c, n, "element") {
		p.report(c.at, p.countError(c, n, "element"))
	}
}

// atItem reports whether the next line is the first item of an expanded array. An array with no
// declaration of its own has that form, even under a shared schema, if it holds only empty
// objects or is no table at all; there is no other way to write it.
func (p *Parser) atItem(indent int) bool {
	if p.peek() != indent {
		return false
	}
	_, i, ok := p.number()
	return ok && (p.Source[i] == '=' || p.Source[i] == '[' || strings.HasPrefix(p.Source[i:], "{}"))
}

// items reads the body of an expanded array (spec 7.6).
func (p *Parser) items(c count, where nesting) Value {
	mark, n := len(p.stack), 0
	for ; (n != c.n || p.config.WrongCounts && p.surplus(where)) && p.continues(where.indent) && (p.Source[p.pos] == '@' || p.atJSON()); n++ {
		var v Value
		switch i, numbered := p.id(n); {
		case numbered:
			v = p.value(i, nesting{indent: where.indent + nestedIndent})
		case p.Source[i] == '@':
			p.fail(i, fault.InvalidItemID, `an item starts with "@%d ", not %s`, n, fault.Excerpt(p.line(i)))
		default:
			v = p.json(i, fault.CountMismatch)
		}
		if p.err != nil {
			fault.InElement(p.err, n)
			break
		}
		p.stack = append(p.stack, v)
		p.drain(nil, c)
	}
	p.endBody(c, n, where, "item")
	p.recount(c, n, "item")
	return p.closeArray(c.at, mark)
}
