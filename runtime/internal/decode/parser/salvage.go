package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// After an error the document still holds what was complete before it. When the input is known to
// be truncated, the functions here leave out a last row that only looks complete.

// checkClosed refuses an attachment or item that has no count to show its end, if the input is truncated
// where another line of it, at the given indentation and starting with prefix, could have come next.
func (p *Parser) checkClosed(at, indent int, prefix string) {
	if !p.truncated || !p.atEnd() {
		return
	}
	content := strings.TrimLeft(p.tail, " ")
	if content == "" && prefix == "" || len(p.tail)-len(content) >= indent && strings.HasPrefix(content, prefix) {
		p.failShort(at, fault.Truncated, "the input ends inside the value")
	}
}

// recount restates truncation inside a row or an item as the count of the n complete ones before it.
// Each enclosing array does so again.
func (p *Parser) recount(c count, n int, item string) {
	if p.err == nil || !p.err.Is(fault.ErrTruncated) {
		return
	}
	if p.depth == p.stream.depth && !c.keyed {
		n = p.stream.count
	}
	switch {
	case p.truncated:
		p.err, p.errAt = fault.AsTruncated(p.countError(c, n, item)), c.at
	case p.stream.feed != nil && p.config.Salvage:
		p.err = fault.Counts(p.err, c.n, n)
	}
}
