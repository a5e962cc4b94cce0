package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// endOfBody is the indentation of the trailer, of the end of the input, and of everything after
// an error.
const endOfBody = -1

// Indentation below a section or an item, and below a row's attachment.
const (
	nestedIndent   = 2
	attachedIndent = 4
)

// sectionStart is "## " as a word.
const sectionStart = '#' | '#'<<8 | ' '<<16

// peek moves to the content of the next line that is not blank or a comment, and returns its
// indentation.
func (p *Parser) peek() int {
	if !p.peeked {
		p.skipToContent()
	}
	return p.indent
}

func (p *Parser) skipToContent() {
	p.peeked = true
	for p.pos < p.end || p.refill() {
		src, start := p.Source, p.pos
		spaces, first := lineStart(src, start)
		i := start + spaces
		p.pos, p.indent = i, spaces
		if first > ' ' && first != '#' || uint32(memory.WordAt(src, i))<<8 == sectionStart<<8 {
			return
		}
		switch content := p.skipBlanks(i); {
		case src[content] == '\n':
			p.pos = content + 1
		case src[i] == '\t':
			p.fail(i, fault.TabIndentation, "the line is indented with a tab; use two spaces for each level")
			return
		case header.IsComment(src[i:]):
			p.noteComment(i)
			p.pos = p.lineEnd(i) + 1
		case i == start && strings.HasPrefix(src[i:], header.MetadataPrefix):
			p.indent = endOfBody
			return
		default:
			return
		}
	}
	p.indent = endOfBody
}

// atEnd reports whether the input has no more content.
func (p *Parser) atEnd() bool { return p.peek() == endOfBody && p.pos >= p.end }

// consume moves past the line that ends at the given line feed.
func (p *Parser) consume(lineFeed int) {
	if p.err == nil {
		p.pos, p.peeked = lineFeed+1, false
	}
}

// lineEnd returns the offset of the first line feed from i on.
func (p *Parser) lineEnd(i int) int { return i + strings.IndexByte(p.Source[i:], '\n') }

// line returns the rest of the line from i on, without blanks at its end.
func (p *Parser) line(i int) string { return p.Source[i:p.trimBlanks(i, p.lineEnd(i))] }

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }

func (p *Parser) skipBlanks(i int) int {
	for isBlank(p.Source[i]) {
		i++
	}
	return i
}

// trimBlanks moves end back over blanks, but not beyond start.
func (p *Parser) trimBlanks(start, end int) int {
	for end > start && isBlank(p.Source[end-1]) {
		end--
	}
	return end
}

// endLine consumes the line, which must have nothing more from i on.
func (p *Parser) endLine(i int) {
	i = p.skipBlanks(i)
	if p.Source[i] != '\n' {
		p.fail(i, fault.MalformedLine, "unexpected %s at the end of the line", fault.Excerpt(p.line(i)))
	}
	p.consume(i)
}

// continues reports whether the next line stands at indent. One that is deeper is an error,
// since whatever could have owned it has ended.
func (p *Parser) continues(indent int) bool {
	if p.peek() > indent {
		p.fail(p.pos, fault.InvalidIndent, wrongIndent, p.indent, indent)
	}
	return p.indent == indent
}

const wrongIndent = "the line is indented by %d spaces, where %d are expected"

// atSection reports whether the line that was peeked starts with "##".
func (p *Parser) atSection() bool { return p.Source[p.pos] == '#' && p.Source[p.pos+1] == '#' }
