package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// The outline of a header is its text without the values of its constants: that of {id,state=open}
// is {id,state=}. Those values change with the data, and headers of one outline resolve alike.

// constantText is the value of a constant in a header.
type constantText struct {
	value   Value
	size    int // of its text
	deepest int // of a container, the depth of its innermost one if no flattened object were around it
}

// outline returns that of the header from offset i on, and reads the values of its constants into
// p.constants. The result is valid until the next call.
func (p *Parser) outline(i int) string {
	p.constants, p.outlined = p.constants[:0], p.outlined[:0]
	src, end := p.Source, p.trimBlanks(i, p.lineEnd(i))
	for i < end && p.err == nil {
		n := strings.IndexByte(src[i:end], '=')
		// An "=" between quotes is part of a name.
		if n >= 0 && p.stops.Next(i) < i+n && (strings.Count(src[i:i+n], `"`)%2 != 0 || strings.Contains(src[i:i+n], `\`)) {
			n = p.outsideQuotes(i, '=') - i
		}
		if n < 0 || i+n >= end || strings.HasSuffix(src[i:i+n+1], "} "+groupPrefix) {
			break
		}
		at := i + n + len("=")
		p.outlined, p.deepest = append(p.outlined, src[i:at]...), 0
		v, after := p.constant(at)
		p.constants, i = append(p.constants, constantText{v, after - at, p.deepest}), after
	}
	if len(p.constants) == 0 {
		return src[i:end]
	}
	p.outlined = append(p.outlined, src[i:max(i, end)]...)
	return memory.String(p.outlined)
}

// constant reads the value of a constant column, and returns the offset of what follows it.
func (p *Parser) constant(i int) (v Value, end int) {
	switch i = p.skipBlanks(i); {
	case p.atInlineValue(i):
		v, end = p.inlineValue(i, p.depth+1, reading{})
		return v, p.skipBlanks(end)
	case p.Source[i] == '"':
		v, end = p.quoted(i)
		return v, p.skipBlanks(end)
	}
	for end = i; ; end += 8 {
		x := memory.WordAt(p.Source, end)
		if marks := scalar.Equal(x, ',') | scalar.Equal(x, '}') | scalar.Equal(x, '\n'); marks != 0 {
			end += scalar.First(marks)
			return p.bareConstant(i, end), end
		}
	}
}

// bareConstant reads the unquoted value of a constant column or a group, which must be a scalar.
func (p *Parser) bareConstant(start, end int) Value {
	v := p.bare(start, p.trimBlanks(start, end))
	if v.N == 0 || v.Kind == Absent || v.Kind >= marker {
		p.fail(start, fault.InvalidConstValue, "%s is not a value that rows can share; quote it for the string", fault.Excerpt(p.Token(&v)))
	}
	return v
}

// fillConstants gives t the values in p.constants, which belong to a header with the outline of t.
func (p *Parser) fillConstants(t *table) {
	t.cost, t.packed, t.spare = t.plainCost, nil, none
	for k, c := range t.constants {
		text := &p.constants[k]
		if text.value.Kind < Object {
			t.cost += p.share(t, &text.value)
		} else {
			t.cost += text.size // since a reader goes through it for each row
			p.checkDepth(int(text.value.At), text.deepest+c.level)
			p.noteShared(text.value)
		}
		t.template[c.slot] = text.value
	}
}
