package parser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

const noCount = "the count, such as [2], is missing"

// noteComment keeps the place of a comment, which in a table only a count could tell from a row.
func (p *Parser) noteComment(at int) {
	p.comment = at
	if strings.Contains(p.line(at), "|") {
		p.cellComment = at
	}
}

// failDoubt refuses the line at an offset, unless that is 0.
func (p *Parser) failDoubt(at int) {
	if at > 0 {
		p.fail(at, fault.MalformedLine, "no count shows whether %s is a row; give the table its right count, and if it is one, quote its first cell", fault.Excerpt(p.line(at)))
	}
}

// checkRow refuses the line that was peeked as row n if it is more likely something else. Otherwise it
// returns the line's offset if it takes a right count to vouch for it, or 0. No count vouches for the last row, since one
// that is too high makes a row of whatever follows the table.
func (p *Parser) checkRow(t *table, c count, n int) (doubt int) {
	src, line, single := p.Source, p.line(p.pos), len(t.columns) == 1
	isRule := strings.Contains(line, "--") && strings.Trim(line, "-:| ") == ""
	if isRule || n == 0 && !single && "{"+strings.ReplaceAll(line, "|", ",")+"}" == t.outline {
		p.fail(p.pos, fault.MalformedLine, "%s belongs to a table in Markdown; leave it out and count only the rows, or if it is one, quote its first cell", fault.Excerpt(line))
		return 0
	}
	// With several columns, only key=a|b has the cells of a row.
	end := p.afterName(p.pos, 0)
	member := end > p.pos && !strings.Contains(src[p.pos:end], "/") && (src[end] == '=' || single && (src[end] == ':' || src[end] == '[' && strings.Contains(line, "]:")))
	afterBlank := single && strings.HasSuffix(strings.TrimRight(src[:p.pos-p.indent-1], " \t\r"), "\n")
	if member || afterBlank || single && p.atRemark(line) {
		doubt = p.pos
	}
	if c.missing() || n == c.n-1 && (member || afterBlank) {
		p.failDoubt(doubt)
	}
	return doubt
}

// atRemark reports whether the line that was peeked is an ellipsis, a fence, or a sentence that ends a reply without a fence.
func (p *Parser) atRemark(line string) bool {
	isSentence := strings.Contains(line, " ") && strings.IndexByte(".!?", line[len(line)-1]) >= 0
	return isElision(line) || strings.HasPrefix(line, "```") || isSentence && !p.fenced && strings.TrimLeft(p.Source[p.lineEnd(p.pos):p.end], " \t\r\n") == ""
}

// checkUncounted is for a table that has ended with another count than its own, or none. It refuses the
// doubtful row at the given offset, or else a comment that may be meant as a row.
func (p *Parser) checkUncounted(t *table, c count, doubt int) {
	p.peek()
	comment := p.cellComment
	if len(t.columns) == 1 {
		comment = p.comment
	}
	if doubt == 0 && comment > c.at {
		doubt = comment
	}
	if c.streamed() {
		p.doubt = cmp.Or(p.doubt, doubt)
	} else {
		p.failDoubt(doubt)
	}
}

// atOuterRow reports whether the next line would be read as a row of the table that an attachment stands in.
func (p *Parser) atOuterRow(where nesting) bool {
	return where.column != nil && p.peek() == where.rowIndent && !p.atNumber() && p.Source[p.pos] != '.' && !p.atSection() &&
		(!p.atMember() || !p.atOneCell())
}

// miscount reports whether a container that has just ended may have n items, though its count is missing or another.
func (p *Parser) miscount(c count, n int, item string) bool {
	last := p.atEnd()
	if c.n == unknown {
		return !last || !p.truncated && (!p.config.RequireComplete || p.fenced)
	}
	// "[5]" without items may be JSON.
	if !p.config.WrongCounts || n == 0 && item == "item" || n < c.n && last && p.seemsCut {
		return false
	}
	return p.allows(c.at, fault.CountMismatch, header.CountError(p.declared(c), n, item).Problem)
}

// reindent returns the place of a body that is indented in a way of its own, below a header at the given indentation.
func (p *Parser) reindent(c count, where nesting, header int) nesting {
	if !p.Lenient || p.peek() == where.indent || p.indent < 0 || c.n == 0 || p.atSection() {
		return where
	}
	found := p.indent
	// Under "[?]" such a line validly ends an empty body.
	level := found == header && where.column != nil && header > where.rowIndent
	less := (found > header || level) && !c.streamed() && p.Source[p.pos] != '.' && !where.amongMembers
	if (found > where.indent || less) && p.allows(p.pos, fault.InvalidIndent, fmt.Sprintf(wrongIndent, found, where.indent)) {
		where.indent, where.amongMembers = found, level
	}
	return where
}

// uncountedItems reads the numbered items below a name at indent, the first of which was peeked.
func (p *Parser) uncountedItems(at, indent int) Value {
	if !p.allows(at, fault.MalformedLine, noCount) {
		return Value{}
	}
	p.enter(at)
	v := p.items(count{at: at, n: unknown, deferred: none}, nesting{indent: p.indent, amongMembers: p.indent == indent})
	p.depth--
	return v
}

// looseList is inline for an array whose count may be missing or wrong, and whose elements may be JSON.
func (p *Parser) looseList(i int, c count) Value {
	line, want := p.lineEnd(i), c.n
	i = p.skipBlanks(i)
	if text := p.line(i); isNoList(text, c) {
		p.fail(i, fault.MalformedLine, "%s may not be a list of just those words; write key[count]: and every element, with double quotes if any, or key=- for null", fault.Excerpt(text))
	}
	// Here the elements cannot be valid strings with brackets, so no number of them is right.
	if c.missing() || p.Profile != scalar.Generic {
		want = 0
	}
	if !p.seekJSON(i, ',', want) {
		return p.inline(i, c)
	}
	mark := len(p.stack)
	for end := i; end < line && p.err == nil; i = end + 1 {
		var v Value
		v, end = p.scalar(i, ',')
		p.push(v)
	}
	v := p.closeArray(c.at, mark)
	// In tags[2]: ["a","b"] the brackets are those of the list itself.
	if v.N == 1 && p.Values[v.First].Kind == Array && c.n != 1 {
		v = p.Values[v.First]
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

// isElision reports whether a text without quotes stands for what is left out, or has a remark in it.
func isElision(text string) bool {
	return slices.ContainsFunc([]string{"...", "…", "/* ", "// "}, func(sign string) bool { return strings.Contains(text, sign) })
}

// unquotedPart returns text without its strings in double quotes. A quote that is never closed starts none.
func unquotedPart(text string) string {
	var b strings.Builder
	parts := strings.Split(strings.NewReplacer(`\\`, "", `\"`, "").Replace(text), `"`)
	for i, part := range parts {
		if i%2 == 0 || i == len(parts)-1 {
			b.WriteString(part)
		}
	}
	return b.String()
}
