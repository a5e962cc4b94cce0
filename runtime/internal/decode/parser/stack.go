package parser

import "github.com/gcfgen/gcfgen/runtime/internal/fault"

// beginArray returns an array whose elements are the values appended next.
func (p *Parser) beginArray(at int) Value {
	p.Values = append(p.Values, Value{})
	return Value{Kind: Array, At: uint32(at), First: uint32(len(p.Values))}
}

// closeArray moves the members above mark from the stack into an array.
func (p *Parser) closeArray(at, mark int) Value {
	v := p.beginArray(at)
	v.N = uint32(len(p.stack) - mark)
	p.Values = append(p.Values, p.stack[mark:]...)
	p.stack = p.stack[:mark]
	return v
}

// closeObject is closeArray for an object, whose names are on top of p.keys.
func (p *Parser) closeObject(at, mark int) Value {
	keys := p.keys[len(p.keys)-(len(p.stack)-mark):]
	list, i := p.nameList(keys)
	if i != none {
		p.forgetTruncation()
		p.report(int(p.stack[mark+i].At), duplicate(keys[i]))
	}
	v := p.closeArray(at, mark)
	v.Kind, v.N = Object, list
	p.popKeys(len(keys))
	return v
}

func duplicate(key string) *fault.Error {
	return fault.New(fault.DuplicateKey, "duplicate member key %s; write each member once", fault.Excerpt(key))
}

// popKeys drops the last n keys. They stay in the spare capacity until Clear.
func (p *Parser) popKeys(n int) {
	p.mostKeys, p.keys = max(p.mostKeys, len(p.keys)), p.keys[:len(p.keys)-n]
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
