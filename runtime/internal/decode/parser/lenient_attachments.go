package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// looseAttachment reads the line that was peeked if it gives a marker its value in a form that is not valid, and
// reports whether it does. inPlace says that the line is indented as an attachment may be.
func (p *Parser) looseAttachment(a *attacher, inPlace bool) bool {
	src, start, follows := p.Source, p.pos, "=[:{"
	dotted := src[start] == '.'
	if dotted {
		start, follows = start+len("."), follows+"\n"
	} else if strings.HasPrefix(src[start:], "## ") {
		start, follows = p.skipBlanks(start+len("##")), follows+"\n"
	}
	i := p.afterName(start, withSpaces|withPaths)
	name := src[start:p.trimBlanks(start, i)]
	valid := dotted && inPlace && src[start+len(name)] == ' ' && (isOpener(src[i]) || src[i] == '=' && p.Profile != scalar.Generic)
	if valid || strings.IndexByte(follows, src[i]) < 0 {
		return false
	}
	column := none
	if name != "" {
		if name[0] == '"' {
			name, _, _ = p.key(start)
		}
		column = a.table.names.Find(name)
	} else if a.only && isOpener(src[i]) && p.indent > a.indent && !dotted {
		column = p.firstOpen(a) // below a row with one marker, a value needs no name
	}
	if column == none || p.cell(a, column).Kind != marker {
		return false
	}
	where := nesting{indent: p.indent + nestedIndent, rowIndent: a.indent}
	// The body of a section stands at its level, unless that is the level of the outer table's rows.
	if p.atSection() && p.indent > a.indent {
		where.indent, where.amongMembers = p.indent, true
	}
	p.allows(p.pos, fault.MalformedLine, `the value of a ^ cell is not written as ".name [count]" or ".name {}" below its row`)
	p.fill(a, column, i, where, (*Parser).looseValue)
	p.inField(a.table.columns[column].name)
	a.table.endsInline = false
	return true
}

// looseValue is value for such a line, where a colon, JSON or the end of the line may follow the name.
func (p *Parser) looseValue(i int, where nesting) Value {
	switch c, indent := p.Source[i], p.indent; {
	case c == '\n':
		p.consume(i)
		if p.peek() > where.rowIndent && p.indent >= indent && p.atNumber() {
			return p.uncountedItems(i, indent)
		}
		if p.indent <= indent {
			p.failShort(i, fault.MissingAttachment, "nothing is indented below the name; write {} or [0] after it if it is empty")
		}
		return p.object(i, max(p.indent, 0))
	case (c == '=' || c == ':') && isOpener(p.Source[p.skipBlanks(i+1)]):
		return p.json(p.skipBlanks(i+1), fault.InvalidAttachmentMarker)
	case c == ':':
		return p.counted(i, fault.MalformedLine, where)
	}
	return p.value(i, where)
}

// atDottedRow reports whether the line that was peeked, which starts with a dot, is a row of t and can be no attachment.
func (p *Parser) atDottedRow(t *table) bool {
	end := p.delimiter(p.pos, '|')
	first := p.Source[p.pos+1 : p.trimBlanks(p.pos+1, end)]
	if strings.ContainsAny(first, `[{=:"`) || len(t.columns) == 1 && t.names.Find(first) >= 0 {
		return false
	}
	return p.hasTokens(p.pos, '|', len(t.columns)) && first != "" && !strings.HasPrefix(first+".", "..")
}
