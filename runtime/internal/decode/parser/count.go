package parser

import (
	"fmt"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// unknown is the count of "[?]".
const unknown = fault.Undeclared

// count is a count bracket.
type count struct {
	at       int
	n        int // or unknown
	deferred int // for an unknown count, its index in Parser.deferred, or none if it is missing
	keyed    bool
}

// streamed reports whether the count is "[?]", which leaves the number to the trailer.
func (c count) streamed() bool { return c.n == unknown && c.deferred != none }

// missing reports whether the bracket is empty or left out.
func (c count) missing() bool { return c.n == unknown && c.deferred == none }

// count reads the bracket at i, and returns the offset after it.
func (p *Parser) count(at int) (count, int) {
	src := p.Source
	end := p.delimiter(at, ']')
	text, keyed := strings.CutSuffix(src[at+1:end], ":")
	c, ok := count{at: at, n: unknown, deferred: none, keyed: keyed}, src[end] == ']'
	switch {
	case text == "?":
		c.deferred, p.deferred = len(p.deferred), append(p.deferred, 0)
	case ok && text == "":
		p.allows(at, fault.InvalidCount, noCount)
	case ok:
		c.n, ok = header.Count(text)
	}
	switch {
	case !ok:
		p.fail(at, fault.InvalidCount, "%s is not a count: digits without a leading zero, or ?, in brackets", fault.Excerpt(src[at:min(end+1, p.lineEnd(at))]))
	case c.keyed && c.n == 0:
		p.allows(at, fault.InvalidCount, "an empty object is a section without members, not a keyed table with a zero count")
	}
	return c, end + 1
}

// declared returns a count as it is written.
func (p *Parser) declared(c count) string {
	return strings.TrimSuffix(p.Source[c.at+1:p.delimiter(c.at, ']')], ":")
}

// settle reports whether a container's actual count is the declared one. It keeps a deferred
// count for the trailer.
func (p *Parser) settle(c count, actual int, item string) bool {
	if c.streamed() {
		p.deferred[c.deferred] = actual
		return true
	}
	return c.n == actual || p.Lenient && p.miscount(c, actual, item)
}

// endBody checks that a body of n rows or items is neither short nor followed by more (spec 13.1).
func (p *Parser) endBody(c count, n int, where nesting, item string) {
	switch {
	case p.err != nil:
	case !p.settle(c, n, item):
		err := p.countError(c, n, item)
		if n == 0 && p.peek() != endOfBody && !p.atMember() {
			err.Remedy = fmt.Sprintf(`indent each %s by %d spaces, or write the elements after a colon, as in "name[2]: a,b"`, item, where.indent)
		}
		err.Truncated = err.Truncated || p.atEnd()
		p.report(c.at, err)
	case !p.surplus(where):
	case p.Source[p.pos] == '.':
		p.failUnnumbered()
	case c.n == unknown:
		p.fail(p.pos, fault.MalformedLine, "%s is not one of the %ss", fault.Excerpt(p.line(p.pos)), item)
	default:
		p.fail(p.pos, fault.CountMismatch, "%s but there are more; make the number in brackets count them all", header.Declared(p.declared(c), item))
	}
}

func (p *Parser) countError(c count, n int, item string) *fault.Error {
	if c.n == unknown {
		return header.MissingTrailer(n)
	}
	return header.CountError(p.declared(c), n, item)
}

// surplus reports whether the next line can only belong to the body that has just ended.
func (p *Parser) surplus(where nesting) bool {
	return p.continues(where.indent) && !p.atSection() && (!where.amongMembers || !p.atMember())
}

// trailer reads the summary line and checks the deferred counts against it (spec 8.4).
func (p *Parser) trailer() {
	at, line := p.pos, p.line(p.pos)
	fields, err := header.ParseTrailer(line)
	if err != nil {
		p.report(at, err)
	} else if len(p.deferred) > 0 {
		p.checkDeferred(at, fields.Value("counts"))
	}
	p.consume(p.lineEnd(at))
}

func (p *Parser) checkDeferred(at int, counts string) {
	if n := strings.Count(counts, ",") + min(len(counts), 1); n != len(p.deferred) {
		p.fail(at, fault.CountMismatch, "the trailer has %d counts for %d deferred sections", n, len(p.deferred))
		return
	}
	for i, actual := range p.deferred {
		var text string
		text, counts, _ = strings.Cut(counts, ",")
		if n, ok := header.Count(text); !ok {
			p.fail(at, fault.InvalidCount, "%s in the trailer is not a count", fault.Excerpt(text))
		} else if n != actual {
			err := fault.New(fault.CountMismatch, "the trailer declares %s items for deferred section %d but there are %d", text, i+1, actual)
			if p.config.WrongCounts && p.allows(at, err.Code, err.Problem) {
				p.failDoubt(p.doubt)
			} else {
				p.report(at, fault.Counts(err, n, actual))
			}
		}
	}
}
