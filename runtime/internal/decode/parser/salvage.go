package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// After an error the document still holds what was complete before it. When the input is known to
// be truncated, the functions here leave out a last row that only looks complete.

// mayContinue reports whether the input is truncated where a line at the given indentation, starting
// with prefix, could have come next.
func (p *Parser) mayContinue(indent int, prefix string) bool {
	if !p.truncated || p.err != nil || p.peek() != endOfBody || p.pos < p.end {
		return false
	}
	content := strings.TrimLeft(p.tail, " ")
	return content == "" && prefix == "" || len(p.tail)-len(content) >= indent && strings.HasPrefix(content, prefix)
}

// checkClosed refuses an attachment or item that has no count to show its end, if the input may end in it.
func (p *Parser) checkClosed(at, indent int, prefix string) {
	if p.truncated && p.mayContinue(indent, prefix) {
		p.failShort(at, fault.Truncated, "the input ends inside the value")
	}
}

// recount restates truncation inside a row or an item as the count of the n complete ones before it.
// Each enclosing array does so again, so finding the line is left to finish.
func (p *Parser) recount(c count, n int, item string) {
	if p.err == nil || !p.err.Is(fault.ErrTruncated) {
		return
	}
	if p.depth == p.stream.depth && !c.keyed {
		n = p.stream.count
	}
	switch {
	case p.truncated:
		p.err, p.shortCount = fault.AsTruncated(p.countError(c, n, item)), c.at
	case p.stream.feed != nil && p.config.Salvage:
		p.err = fault.Counts(p.err, c.n, n)
	}
}

// forgetTruncation makes way for a fault that stands before the truncation but shows only when
// its container closes. What has such a fault must not be salvaged.
func (p *Parser) forgetTruncation() {
	if p.truncated && p.err != nil && p.err.Is(fault.ErrTruncated) {
		p.err = nil
	}
}
