package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// columnBelow returns the column whose marker the line that was peeked gives a value, in the form of
// a member, and where its name starts. The column is none if the line is anything else.
func (p *Parser) columnBelow(a *attacher) (column, start int) {
	start, stops := p.pos, "=[:{"
	if strings.HasPrefix(p.Source[start:], "## ") {
		start, stops = p.skipBlanks(start+len("##")), stops+"\n"
	}
	// Below a row with one marker, a value needs no name.
	if isOpener(p.Source[start]) && p.indent > a.indent && a.only && p.cell(a, p.firstOpen(a)).Kind == marker {
		return p.firstOpen(a), start
	}
	end := p.afterName(start, withSpaces|withPaths)
	if end == start || strings.IndexByte(stops, p.Source[end]) < 0 {
		return none, 0
	}
	name := p.Source[start:p.trimBlanks(start, end)]
	if name[0] == '"' {
		name, _, _ = p.key(start)
	}
	if entry := a.table.names.Find(name); entry >= 0 && a.table.byName[entry] != none && p.cell(a, int(a.table.byName[entry])).Kind == marker {
		return int(a.table.byName[entry]), start
	}
	return none, 0
}

// memberBelow reads such a line, and reports whether it was one.
func (p *Parser) memberBelow(a *attacher) bool {
	column, start := p.columnBelow(a)
	if column == none {
		return false
	}
	code := fault.OrphanInlineAttachment
	if p.indent == a.indent {
		code = fault.MissingAttachment
	}
	if p.allows(p.pos, code, "the value of a ^ cell is written as a member, not as .name") {
		p.below(a, column, p.afterName(start, withSpaces|withPaths))
	}
	return true
}

// indentedBelow reports whether the line that was peeked is the value of a marker, indented in a way of its own.
func (p *Parser) indentedBelow(a *attacher) bool {
	column, _ := p.columnBelow(a)
	return (column != none || p.Source[p.pos] == '.') && p.allows(p.pos, fault.InvalidIndent, "the value of a ^ cell is indented by other than two spaces")
}

// looseAttachment reads the value of a marker if something other than a space and a bracket follows its name at i.
func (p *Parser) looseAttachment(a *attacher, column, i int) bool {
	next := p.skipBlanks(i)
	c := p.Source[next]
	if column == none || p.cell(a, column).Kind != marker || p.Source[i] == ' ' && isOpener(c) || strings.IndexByte("=[{:\n", c) < 0 {
		return false
	}
	if c == '=' && p.Source[i] == ' ' && !isOpener(p.Source[p.skipBlanks(next+1)]) {
		return false
	}
	if p.allows(p.pos, fault.MalformedLine, "the name of the attachment is not followed by a space and [count] or {}") {
		p.below(a, column, next)
	}
	return true
}

// below passes a copy of a, which the call through a function value would otherwise move to the heap for every row.
func (p *Parser) below(a *attacher, column, i int) {
	escaping := *a
	p.lenient.below(p, &escaping, column, i)
	*a = escaping
}

const dottedRow = "the first cell starts with a dot but lacks its quotes"

// atDottedRow reports whether the line that was peeked, which starts with a dot, is a row of t and can be no attachment.
func (p *Parser) atDottedRow(t *table) bool {
	end := p.delimiter(p.pos, '|')
	first := p.Source[p.pos+1 : p.trimBlanks(p.pos+1, end)]
	if strings.ContainsAny(first, `[{=:"`) || len(t.columns) == 1 && t.names.Find(first) >= 0 {
		return false
	}
	return p.hasTokens(p.pos, '|', len(t.columns)) && first != "" && !strings.HasPrefix(first+".", "..")
}

// hasTokens reports whether the line from i on is so many tokens with the delimiter between them. Any number will do for unknown.
func (p *Parser) hasTokens(i int, delimiter byte, want int) bool {
	for n := 1; ; n++ {
		i = p.skipBlanks(i)
		switch {
		case p.Source[i] == '"':
			i = p.afterName(i, 0)
		case delimiter == '|' && strings.HasPrefix(p.Source[i:], "^{"):
			i = p.outsideQuotes(i, delimiter)
		default:
			i = p.delimiter(i, delimiter)
		}
		if p.Source[i] != delimiter {
			return p.Source[i] == '\n' && (n == want || want == unknown)
		}
		i++
	}
}
