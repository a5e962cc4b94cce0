package parser

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// doubts is what a lenient parser keeps of lines that a count alone could tell from rows.
type doubts struct {
	comments  []int // their offsets
	withCells []int // those of the comments that have a "|"
	first     int   // the first such line in a "[?]" table, which its trailer may still clear; or 0
}

func (p *Parser) keepComment(at int) {
	d := &p.doubts
	// Lines are passed twice where rows are counted ahead.
	if len(d.comments) > 0 && d.comments[len(d.comments)-1] >= at {
		return
	}
	d.comments = append(d.comments, at)
	if strings.Contains(p.line(at), "|") {
		d.withCells = append(d.withCells, at)
	}
}

// commentRow returns the first comment between two offsets that may be meant as a row of t, or 0.
func (p *Parser) commentRow(t *table, from, to int) int {
	comments := p.doubts.withCells
	if len(t.columns) == 1 {
		comments = p.doubts.comments
	}
	if i, _ := slices.BinarySearch(comments, from); i < len(comments) && comments[i] < to {
		return comments[i]
	}
	return 0
}

func (p *Parser) failDoubt() {
	if at := p.doubts.first; at > 0 {
		p.failRow(at)
	}
}

func (p *Parser) failRow(at int) {
	p.fail(at, fault.MalformedLine, "no count shows whether %s is a row; give the table its right count, and if it is one, quote its first cell", fault.Excerpt(p.line(at)))
}

// checkRow refuses the line that was peeked as row n if it is more likely something else, and otherwise
// reports whether it takes a right count to vouch for it. No count vouches for the last row, since one
// that is too high makes a row of whatever follows the table.
func (p *Parser) checkRow(t *table, c count, n int) (doubtful bool) {
	line, single := p.line(p.pos), len(t.columns) == 1
	isRule := strings.Contains(line, "--") && strings.Trim(line, "-:| ") == ""
	if isRule || n == 0 && !single && "{"+strings.ReplaceAll(line, "|", ",")+"}" == t.outline {
		p.fail(p.pos, fault.MalformedLine, "%s belongs to a table in Markdown; leave it out and count only the rows, or if it is one, quote its first cell", fault.Excerpt(line))
	}
	// With several columns, only key=a|b has the cells of a row.
	end := p.afterName(p.pos, 0)
	name := p.Source[p.pos:end]
	member := name != "" && !strings.Contains(name, "/") && (p.Source[end] == '=' || single && (p.Source[end] == ':' || p.Source[end] == '[' && strings.Contains(line, "]:")))
	if n == c.n-1 && (member || single && p.afterBlankLine()) {
		p.failRow(p.pos)
	}
	return member || single && p.atProse()
}

// anyRows reads the rows of a table whose count may be missing or wrong.
func (p *Parser) anyRows(t *table, c count, where nesting) {
	n, doubt, open := 0, 0, c.missing() || p.config.WrongCounts
	if t.group != none {
		mark := len(p.stack)
		p.groups(t, c, where)
		n = len(p.stack) - mark
	}
	for ; t.group == none && (open || n != c.n); n++ {
		p.drain(t, c)
		if !p.continues(where.indent) || p.atSection() {
			break
		}
		if open && where.amongMembers && p.atMember() && (n == c.n || p.endsStream(t)) {
			break
		}
		if p.checkRow(t, c, n) && doubt == 0 {
			doubt = p.pos
		}
		// Nothing will vouch for the line, and gcf.Rows must not yield it.
		if doubt > 0 && c.missing() {
			p.failRow(doubt)
		}
		row, _ := p.row(t, n, where.indent)
		if !p.keep(t, row, n) {
			return
		}
	}
	if t.group == none {
		p.drain(t, c)
		if open && n == 0 && c.n != 0 && !c.streamed() && p.atOuterRow(where) {
			p.fail(c.at, fault.InvalidIndent, "the rows of a table below a row are not indented; indent them, or write [0] if there are none")
		}
		p.endBody(c, n, where, "row")
	}
	if n == c.n || p.err != nil {
		return
	}
	p.peek()
	if doubt == 0 {
		doubt = p.commentRow(t, c.at, p.pos)
	}
	if doubt > 0 && !c.streamed() {
		p.failRow(doubt)
	} else if p.doubts.first == 0 {
		p.doubts.first = doubt
	}
}

// atOuterRow reports whether the next line would be read as a row of the table that an attachment stands in.
func (p *Parser) atOuterRow(where nesting) bool {
	return where.column != nil && p.peek() == p.rowIndent && !p.atNumber() && p.Source[p.pos] != '.' && !p.atSection() &&
		(!p.atMember() || p.Source[p.outsideQuotes(p.pos, '|')] != '\n')
}

// atProse reports whether the line that was peeked may be a model's remark on what stands above it.
func (p *Parser) atProse() bool {
	return p.afterBlankLine() || p.atClosingSentence() || isElision(p.line(p.pos)) || strings.HasPrefix(p.line(p.pos), "```")
}

func (p *Parser) afterBlankLine() bool {
	before := strings.TrimRight(p.Source[:p.pos-p.indent-1], " \t\r")
	return strings.HasSuffix(before, "\n")
}

// atClosingSentence reports whether the line that was peeked ends a reply without a fence, and has the look of a sentence.
func (p *Parser) atClosingSentence() bool {
	line := p.line(p.pos)
	return !p.fenced && strings.Contains(line, " ") && strings.IndexByte(".!?", line[len(line)-1]) >= 0 &&
		strings.TrimLeft(p.Source[p.lineEnd(p.pos):p.end], " \t\r\n") == ""
}

// miscount reports whether a container that has just ended may have n items, though its count is missing or another.
func (p *Parser) miscount(c count, n int, item string) bool {
	last := p.peek() == endOfBody && p.pos >= p.end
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
	found := p.peek()
	if found == where.indent || found < 0 || c.n == 0 || p.atSection() {
		return where
	}
	// Under "[?]" such a line validly ends an empty body.
	level := found == header && where.column != nil && header > p.rowIndent
	less := (found > header || level) && !c.streamed() && p.Source[p.pos] != '.' && !where.amongMembers
	if (found > where.indent || less) && p.allows(p.pos, fault.InvalidIndent, fmt.Sprintf(wrongIndent, found, where.indent)) {
		where.indent, where.amongMembers = found, level
	}
	return where
}
