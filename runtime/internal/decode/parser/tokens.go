package parser

import (
	"math"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// bareKinds gives the kind of a bare cell by its first two bytes (spec 2.1), the first of them low.
var bareKinds [1 << 16]Kind

func init() {
	row := func(second byte) []Kind { return bareKinds[int(second)<<8:][:256] }
	for c := range row(0) {
		row(0)[c] = Text
	}
	for _, c := range "0123456789-" {
		row(0)[c] = Bare
	}
	for _, c := range "\"^{[ \t\r\n|" {
		row(0)[c] = irregular
	}
	for second := range 256 {
		copy(row(byte(second)), row(0))
	}
	for _, end := range []byte("|\n") {
		row(end)['-'], row(end)['~'], row(end)['^'] = Null, Absent, marker
	}
	row('r')['t'], row('a')['f'] = Bare, Bare
}

// token reads the token that starts at i and ends at the delimiter or the end of the line. It
// returns the offset of whichever that was.
func (p *Parser) token(i int, delimiter byte) (v Value, end int) {
	src := p.Source
	switch i = p.skipBlanks(i); {
	case i < p.jsonUntil && p.atWholeJSON(i, delimiter):
		v, end = p.jsonValue(i, p.depth, reading{loose: true, words: true})
	case p.atInlineValue(i):
		v, end = p.inlineValue(i, p.depth, reading{loose: p.Lenient, lines: p.Lenient && delimiter == '\n'})
	case src[i] == '"':
		v, end = p.quoted(i)
	default:
		end = i
		if delimiter == '|' && strings.HasPrefix(src[i:], "^{") {
			// The names of an inline schema may be quoted, and hold delimiters.
			end = p.outsideQuotes(i, '|')
		}
		end = p.delimiter(end, delimiter)
		// No encoder writes an empty token, so one at the very end is all that is left of a value.
		if end == i && p.unterminated && end == p.end-1 {
			p.fail(end, fault.MalformedLine, "the input ends where a value is expected")
		}
		return p.bare(i, p.trimBlanks(i, end)), end
	}
	end = p.skipBlanks(end)
	if src[end] != delimiter && src[end] != '\n' {
		p.failTrailing(end)
	}
	return v, end
}

func (p *Parser) failTrailing(at int) {
	p.fail(at, fault.TrailingCharacters, `unexpected %s after the closing quote or bracket; quote the whole string, and write a quote inside it as \"`, fault.Excerpt(p.line(at)))
}

func (p *Parser) atInlineValue(i int) bool {
	return p.Profile != scalar.Generic && isOpener(p.Source[i])
}

// delimiter returns the offset of the first such byte or line feed from i on.
func (p *Parser) delimiter(i int, c byte) int {
	for src := p.Source; ; i += 8 {
		x := memory.WordAt(src, i)
		if marks := scalar.Equal(x, uint64(c)) | scalar.Equal(x, '\n'); marks != 0 {
			return i + scalar.First(marks)
		}
	}
}

// outsideQuotes is delimiter for text with quoted parts, which it passes over unchecked.
func (p *Parser) outsideQuotes(i int, c byte) int {
	src, quoted := p.Source, false
	for ; src[i] != '\n' && (quoted || src[i] != c); i++ {
		switch {
		case src[i] == '"':
			quoted = !quoted
		case src[i] == '\\' && quoted && src[i+1] != '\n':
			i++
		}
	}
	return i
}

func (p *Parser) bare(start, end int) Value {
	v := Value{Kind: Text, At: uint32(start), N: uint32(end - start)}
	if v.N == 0 {
		return v
	}
	// Outside a row, something else may follow a token of one byte, and "|" may be part of a token.
	head := memory.WordAt(p.Source, start)
	if v.N == 1 {
		head = head&0xFF | '|'<<8
	} else if byte(head>>8) == '|' {
		head &= 0xFF
	}
	if kind := bareKinds[uint16(head)]; kind != irregular {
		v.Kind = kind
	} else if scalar.IsMarker(p.Token(&v)) {
		v.Kind = declared
	}
	return v
}

// quoted reads the quoted string at i, and returns the offset after it.
func (p *Parser) quoted(i int) (Value, int) {
	if v, end := p.usualQuoted(i); v.Kind != irregular {
		return v, end
	}
	n, escaped, err := scalar.ScanQuoted(p.Source[i:], true)
	if err != nil {
		p.report(i+n, err)
		return Value{Kind: Text, At: uint32(i)}, p.lineEnd(i)
	}
	v := Value{Kind: Text, At: uint32(i + 1), N: uint32(n - 2)}
	if escaped {
		v.Kind = Escaped
	}
	return v, i + n
}

// scalar is token for a place outside a row, where the markers of cells are not allowed.
func (p *Parser) scalar(i int, delimiter byte) (Value, int) {
	v, end := p.token(i, delimiter)
	switch v.Kind {
	case Absent:
		p.fail(int(v.At), fault.InvalidMissing, `~ stands only in the cell of a row; leave an absent member out, or write - for null or "~" for the string`)
	case marker, declared:
		p.fail(int(v.At), fault.InvalidAttachmentMarker, "%s stands only in the cell of a row; quote it for the string", fault.Excerpt(p.Token(&v)))
	}
	return v, end
}

// assigned reads the scalar that fills the rest of the line, and consumes the line.
func (p *Parser) assigned(i int) Value {
	if p.Lenient && p.Profile == scalar.Generic && p.spreadsJSON(p.skipBlanks(i)) {
		return p.json(p.skipBlanks(i), fault.MalformedLine)
	}
	v, end := p.scalar(i, '\n')
	p.consume(end)
	return v
}

// key reads the bare or quoted key at i (spec 2a.1), and returns the offset after it.
func (p *Parser) key(i int) (name string, end int, ok bool) {
	if p.Source[i] == '"' {
		v, end := p.quoted(i)
		if v.Kind == Escaped {
			return scalar.Unescape(p.Token(&v)), end, p.err == nil
		}
		return p.Token(&v), end, p.err == nil
	}
	end = i + scalar.KeyLen(p.Source[i:], p.Profile)
	return p.Source[i:end], end, end > i
}

// id reads the "@N " at the start of the line, if there is one, and checks that N is want.
func (p *Parser) id(want int) (end int, ok bool) {
	n, end, ok := p.number()
	if ok && n != want {
		p.fail(p.pos, fault.InvalidItemID, "%s stands where @%d is expected", fault.Excerpt(p.Source[p.pos:end-1]), want)
	}
	return end, ok
}

func (p *Parser) atNumber() bool {
	_, _, ok := p.number()
	return ok
}

// number reads the "@N " at the start of the line, if there is one.
func (p *Parser) number() (n, end int, ok bool) {
	const tooLarge = math.MaxInt >> 4
	src := p.Source
	if src[p.pos] != '@' {
		return 0, p.pos, false
	}
	for end = p.pos + 1; src[end]-'0' <= 9; end++ {
		n = min(n, tooLarge)*10 + int(src[end]-'0')
	}
	if end == p.pos+1 || src[end] != ' ' {
		return 0, p.pos, false
	}
	return n, end + 1, true
}
