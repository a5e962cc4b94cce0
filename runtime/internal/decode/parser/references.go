package parser

import (
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// A reference becomes the very Value of its definition, so the document does not grow, and a reader
// that comes by twice makes two copies. Only a string that starts with a reference needs new text,
// which goes after the source. Package header has the syntax.

// expander resolves the references of one document.
type expander struct {
	*Parser
	definitions map[string]*definition
	order       []*definition
	pieces      []piece // of the new text
	length      int     // of the source with that text
}

// extent is what a value expands to.
type extent struct {
	size   int64 // in bytes, about; it stops growing at hugeExtent
	height int   // how deep it nests
}

const hugeExtent = 1 << 60

func (e *extent) add(member extent) {
	e.size, e.height = min(e.size+member.size, hugeExtent), max(e.height, member.height)
}

// piece is a text, or if that is empty a stretch of the source or of earlier pieces.
type piece struct {
	text  string
	at, n uint32
}

// noteShared tells the expander of a container that many rows hold, so that it is resolved only once.
func (p *Parser) noteShared(v Value) {
	if p.shared != nil {
		p.shared[v] = &definition{value: v}
	}
}

// expand returns the value of a payload that has references. What is complete of a truncated payload is expanded too.
func (p *Parser) expand(root Value) Value {
	truncation := p.err
	if truncation != nil && (!p.truncated || !truncation.Truncated) {
		return root
	}
	x := expander{Parser: p, definitions: make(map[string]*definition), length: len(p.Source)}
	p.err = nil
	root = x.separate(root)
	if root.Kind != Absent {
		x.resolveAll(&root)
	} else if truncation == nil {
		p.report(p.end, fault.AsTruncated(fault.New(fault.Truncated, "the input ends after its definitions")))
	}
	if p.err != nil {
		return Value{}
	}
	p.err = truncation
	return root
}

func (x *expander) resolveAll(root *Value) {
	for _, d := range x.order {
		x.settle(d, &d.value, 0)
	}
	whole := x.resolve(root, 0)
	x.checkDepth(int(root.At), whole.height)
	if whole.size > int64(x.quota) {
		x.report(int(root.At), x.config.OutputError())
	}
	if x.err != nil || len(x.pieces) == 0 {
		return
	}
	text := append(make([]byte, 0, x.length+textio.Padding), x.Source...)
	for _, piece := range x.pieces {
		text = append(append(text, piece.text...), text[piece.at:][:piece.n]...)
	}
	x.Source = memory.String(text[:cap(text)])
}

// settle resolves the references in d, unless that has been done, for the value v that leads to it.
// steps counts the values that are being resolved.
func (x *expander) settle(d *definition, v *Value, steps int) extent {
	if d.open {
		x.fail(int(v.At), fault.CyclicReference, "the definition that this stands for refers to itself")
	} else if d.size == 0 {
		d.open = true
		d.extent = x.resolve(&d.value, steps)
		d.open = false
	}
	return d.extent
}

// resolve replaces the references in v, or v itself if it is one.
func (x *expander) resolve(v *Value, steps int) extent {
	x.checkDepth(int(v.At), steps/2) // each level may be a container and a reference
	switch {
	case x.err != nil, v.Kind == Absent:
		return extent{size: absentCost}
	case v.Kind < Object:
		return x.replace(v, steps+1)
	}
	if d := x.shared[*v]; d != nil && v != &d.value {
		return x.settle(d, v, steps)
	}
	whole := extent{size: valueSize}
	for _, member := range x.Cells(v) {
		whole.add(x.resolve(member, steps+1))
	}
	whole.height++
	if k := x.Packing(v); k != nil {
		whole.add(x.resolve(&k.Constants, steps))
	}
	return whole
}

// replace resolves a scalar, which may be a reference or start with one.
func (x *expander) replace(v *Value, steps int) extent {
	if n := header.ReferenceLen(x.mark, x.Token(v)); n > 0 {
		d := x.definitions[x.Token(v)[:n]]
		if d == nil {
			x.fail(int(v.At), fault.UnknownReference, "%s has no definition", fault.Excerpt(x.Token(v)[:n]))
			return extent{}
		}
		whole := x.settle(d, v, steps)
		if n == int(v.N) || x.err != nil {
			*v = d.value
			return whole
		}
		x.join(v, d, n)
	}
	return extent{size: valueSize + int64(v.N)}
}

// join makes v the string that d defines, followed by what v has after its first n bytes.
func (x *expander) join(v *Value, d *definition, n int) {
	start := d.value
	first, second := piece{at: start.At, n: start.N}, piece{at: v.At + uint32(n), n: v.N - uint32(n)}
	if start.Kind != Text {
		isString := d.text != ""
		if !isString {
			d.text, isString = x.String(&start)
		}
		if !isString {
			x.fail(int(v.At), fault.TypeMismatch, "%s is not a string, so no text may follow it", fault.Excerpt(x.Token(v)[:n]))
		}
		first = piece{text: d.text}
	}
	if v.Kind == Escaped {
		s, _ := x.String(v)
		second = piece{text: s[n:]}
	}
	size := len(first.text) + int(first.n) + len(second.text) + int(second.n)
	x.spend(int(v.At), size+joinCost)
	if size > textio.MaxSize-x.length {
		x.report(int(v.At), x.config.OutputError())
	}
	if x.err == nil {
		*v = Value{Kind: Text, At: uint32(x.length), N: uint32(size), First: v.At}
		x.pieces, x.length = append(x.pieces, first, second), x.length+size
	}
}
