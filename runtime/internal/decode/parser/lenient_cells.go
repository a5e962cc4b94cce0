package parser

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// valueBelow reads the value of a column's marker, from the end of its name at i on.
func (p *Parser) valueBelow(a *attacher, column, i int) {
	c, indent := &a.table.columns[column], p.indent
	where := nesting{indent: indent + nestedIndent, column: c}
	if p.atSection() {
		where.indent, where.amongMembers = indent, true
	}
	p.depth, p.rowIndent = p.depth+c.level, a.indent
	var v Value
	switch first := p.skipBlanks(i + 1); {
	case p.Source[i] == '\n':
		p.consume(i)
		v = p.sectionBody(i, indent, a.indent)
	case (p.Source[i] == '=' || p.Source[i] == ':') && isOpener(p.Source[first]):
		v = p.json(first, fault.InvalidAttachmentMarker)
	case p.Source[i] == ':':
		v = p.uncounted(i, fault.MalformedLine, where)
	case indent == a.indent && p.atSection():
		// Its rows would stand among those of the outer table.
		where.indent, where.amongMembers = indent+nestedIndent, false
		v = p.value(i, where)
	default:
		v = p.value(i, where)
	}
	p.depth -= c.level
	p.attach(a, column, i, v)
	if p.err != nil {
		fault.InField(p.err, c.name)
	}
}

// sectionBody reads the members or items below a name at indent, which belongs to a row at rowIndent.
func (p *Parser) sectionBody(at, indent, rowIndent int) Value {
	if p.peek() > rowIndent && p.indent >= indent && p.atNumber() {
		return p.uncountedItems(at, indent)
	}
	if p.indent <= indent {
		p.failShort(at, fault.MissingAttachment, "nothing is indented below the name; write {} or [0] after it if it is empty")
		return Value{}
	}
	return p.object(at, p.indent)
}

// jsonCells is cells for a row whose wrong width may come from "|" within JSON.
func (p *Parser) jsonCells(t *table, base, i int) (markers int) {
	line, whole := p.lineEnd(i), true
	p.depth++
	for k := 0; k < len(t.slots) && p.err == nil; k++ {
		cell, end := p.jsonElement(i, line, '|', &whole)
		if p.err != nil {
			fault.InField(p.err, t.columns[k].name)
		} else if (end == line) != (k == len(t.slots)-1) {
			p.failWidth(k+1, end, len(t.slots), fault.RowWidthMismatch)
		}
		if cell.Kind >= marker {
			markers++
		}
		// Reading JSON may have moved the block.
		p.Values[base+int(t.slots[k].index())], i = cell, end+1
	}
	p.depth--
	p.consume(line)
	return markers
}

// jsonElement is token in a line that ends at an offset, for what may be JSON with the delimiter in it. Once
// a bracket stays open, *whole is false and no more is sought, which keeps a line linear.
func (p *Parser) jsonElement(i, line int, delimiter byte, whole *bool) (Value, int) {
	i = p.skipBlanks(i)
	if *whole && isOpener(p.Source[i]) {
		n := JSONLen(p.Source[i:line])
		end := p.skipBlanks(i + max(n, 0))
		*whole = n > 0 && (end == line || p.Source[end] == delimiter)
		if *whole && (delimiter == ',' || strings.Contains(p.Source[i:end], "|")) {
			j := inlineReader{p: p, loose: true, at: i, end: i + n, words: true}
			v := j.whole(p.depth)
			if j.err != nil {
				p.report(j.at, j.err)
			}
			p.allows(i, fault.MalformedLine, jsonValue)
			return v, end
		}
	}
	if delimiter == ',' {
		return p.scalar(i, delimiter)
	}
	return p.token(i, delimiter)
}

// anyInline reads an inline array whose count may be missing or wrong, and whose elements may be JSON.
func (p *Parser) anyInline(i int, c count) Value {
	line := p.lineEnd(i)
	i = p.skipBlanks(i)
	if text := p.line(i); isNoList(text, c) {
		p.fail(i, fault.MalformedLine, "%s may not be a list of just those words; write key[count]: and every element, with double quotes if any, or key=- for null", fault.Excerpt(text))
	}
	if !strings.ContainsAny(p.Source[i:line], "[{") || !c.missing() && p.in == scalar.Generic && p.hasTokens(i, ',', c.n) {
		return p.inline(i, c)
	}
	mark, whole := len(p.stack), true
	for end := i; end < line && p.err == nil; i = end + 1 {
		var v Value
		v, end = p.jsonElement(i, line, ',', &whole)
		p.push(v)
	}
	v := p.closeArray(c.at, mark)
	// In tags[2]: ["a","b"] the brackets are those of the list itself.
	if only := p.Values[len(p.Values)-1]; v.N == 1 && only.Kind == Array && c.n != 1 {
		v = only
	}
	p.endInline(c, int(v.N), line)
	return v
}

// isNoList reports whether the text after the colon of an inline array says something else than its elements would.
func isNoList(text string, c count) bool {
	// The reader deals with a list in brackets, if it has a Go type for it.
	if inner := strings.Trim(text, "[()]"); len(inner) > 1 && inner[0] == '\'' && inner[len(inner)-1] == '\'' {
		return text[0] != '[' || JSONLen(text) != len(text)
	}
	switch strings.ToLower(strings.Trim(text, "().")) {
	case "-", "none", "null", "nil", "n/a", "empty":
		return c.n != 1
	}
	return c.missing() && (strings.HasSuffix(text, ",") || isElision(unquotedPart(text)))
}

// unquotedPart returns text without its strings in double quotes.
func unquotedPart(text string) string {
	var b strings.Builder
	for {
		at := strings.IndexByte(text, '"')
		if at < 0 {
			return b.String() + text
		}
		n, _, _ := scalar.ScanQuoted(text[at:], true)
		b.WriteString(text[:at])
		text = text[min(at+max(n, 1), len(text)):]
	}
}

// isElision reports whether a text without quotes stands for what is left out, or has a remark in it.
func isElision(text string) bool {
	return slices.ContainsFunc([]string{"...", "…", "/* ", "// "}, func(sign string) bool { return strings.Contains(text, sign) })
}
