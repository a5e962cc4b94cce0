package parser

import "github.com/gcfgen/gcfgen/runtime/internal/fault"

// closeArray moves the members above mark from the stack into an array.
func (p *Parser) closeArray(at, mark int) Value {
	v := Value{Kind: Array, At: uint32(at), N: uint32(len(p.stack) - mark), First: uint32(len(p.Values))}
	p.Values, p.stack = append(p.Values, p.stack[mark:]...), p.stack[:mark]
	return v
}

// closeObject is closeArray for an object, whose names are on top of p.keys.
func (p *Parser) closeObject(at, mark int) Value {
	first := len(p.keys) - (len(p.stack) - mark)
	list, i := p.listOf(p.keys[first:])
	if i != none {
		p.failDuplicate(p.Offset(&p.stack[mark+i]), p.keys[first+i])
	}
	v := p.closeArray(at, mark)
	v.Kind, v.N, p.keys = Object, p.listNumber(list), p.keys[:first]
	return v
}

// failDuplicate reports a key that occurs twice. That shows only when its container closes, so it takes
// the place of a truncation further on: what has such a fault must not be salvaged.
func (p *Parser) failDuplicate(at int, key string) {
	if p.truncated && p.err != nil && p.err.Truncated {
		p.err = nil
	}
	p.fail(at, fault.DuplicateKey, "duplicate member key %s; write each member once", fault.Excerpt(key))
}

// push adds a member to the innermost open container.
func (p *Parser) push(v Value) {
	if len(p.stack) == cap(p.stack) {
		p.growStack()
	}
	p.stack = append(p.stack, v)
}

//go:noinline
func (p *Parser) growStack() { p.stack = doubled(p.stack, 1) }
