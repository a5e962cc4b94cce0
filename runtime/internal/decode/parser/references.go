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
	p           *Parser
	mark        string
	definitions map[string]*definition
	order       []*definition
	constants   map[*Packing]extent
	containers  map[uint32]extent // the constants that are containers, by their offsets; empty until they are resolved
	pieces      []piece           // of the new text
	end         int               // the length of the source with that text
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

// expand returns the value of a payload whose references have the given mark. What is complete of a
// truncated payload is expanded too.
func (p *Parser) expand(root Value, mark string) Value {
	truncation := p.err
	if truncation != nil && (!p.truncated || !truncation.Truncated) {
		return root
	}
	x := expander{p: p, mark: mark, definitions: make(map[string]*definition), constants: make(map[*Packing]extent), end: len(p.Source)}
	x.containers = make(map[uint32]extent)
	for _, at := range p.shared {
		x.containers[at] = extent{}
	}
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
	p := x.p
	for _, d := range x.order {
		x.settle(d, 0)
	}
	switch whole := x.resolve(root, 0); {
	case whole.height > p.config.MaxDepth:
		p.report(int(root.At), p.config.DepthError())
	case whole.size > int64(p.quota):
		p.report(int(root.At), p.config.OutputError())
	}
	if p.err != nil || len(x.pieces) == 0 {
		return
	}
	text := append(make([]byte, 0, x.end+textio.Padding), p.Source...)
	for _, piece := range x.pieces {
		text = append(append(text, piece.text...), text[piece.at:][:piece.n]...)
	}
	p.Source = memory.String(text[:cap(text)])
}

// settle resolves the references in a definition, once. steps counts the values that are being resolved.
func (x *expander) settle(d *definition, steps int) {
	if !d.resolved {
		d.open = true
		d.extent = x.resolve(&d.value, steps)
		d.open, d.resolved = false, true
	}
}

// resolve replaces the references in v, or v itself if it is one.
func (x *expander) resolve(v *Value, steps int) extent {
	p := x.p
	switch {
	case p.err != nil:
		return extent{}
	case v.Kind == Absent:
		return extent{size: absentCost}
	case steps > 2*p.config.MaxDepth+1: // each level may be a container and a reference
		p.report(int(v.At), p.config.DepthError())
		return extent{}
	case v.Kind < Object:
		if n := header.ReferenceLen(x.mark, p.Token(v)); n > 0 {
			return x.replace(v, n, steps+1)
		}
		return extent{size: valueSize + int64(v.N)}
	}
	if _, isConstant := x.containers[v.At]; isConstant {
		return once(x, x.containers, v.At, v, func() extent { return x.resolveMembers(v, steps+1) })
	}
	return x.resolveMembers(v, steps+1)
}

func (x *expander) resolveMembers(v *Value, steps int) extent {
	p, whole := x.p, extent{size: valueSize}
	if k := p.Packing(v); v.Kind == Object && k != nil {
		whole.add(once(x, x.constants, k, v, func() extent { return x.resolveEach(k.Constants, steps) }))
		for _, cell := range k.Cells(&p.Document, v) {
			whole.add(x.resolve(cell, steps))
		}
	} else {
		whole.add(x.resolveEach(p.Members(v), steps))
	}
	whole.height++
	return whole
}

// once resolves what the rows of a table share, unless that has been done. Its references are replaced in place.
func once[K comparable](x *expander, known map[K]extent, key K, v *Value, resolve func() extent) extent {
	open := extent{height: -1}
	switch known[key] {
	case open:
		x.p.fail(int(v.At), fault.CyclicReference, "a constant refers to a row of its own table")
	case extent{}:
		known[key] = open
		known[key] = resolve()
	}
	return known[key]
}

func (x *expander) resolveEach(members []Value, steps int) (all extent) {
	for i := range members {
		all.add(x.resolve(&members[i], steps))
	}
	return all
}

// replace resolves a string whose first n bytes are a reference.
func (x *expander) replace(v *Value, n, steps int) extent {
	p, name := x.p, x.p.Token(v)[:n]
	d := x.definitions[name]
	switch {
	case d == nil:
		p.fail(int(v.At), fault.UnknownReference, "%s has no definition", fault.Excerpt(name))
		return extent{}
	case d.open:
		p.fail(int(v.At), fault.CyclicReference, "the definition of %s refers to itself", fault.Excerpt(name))
		return extent{}
	}
	x.settle(d, steps)
	if p.err != nil {
		return extent{}
	}
	if n == int(v.N) {
		*v = d.value
		return d.extent
	}
	x.join(v, d, n)
	return extent{size: valueSize + int64(v.N)}
}

// join makes v the string that d defines, followed by what v has after its first n bytes.
func (x *expander) join(v *Value, d *definition, n int) {
	p, start := x.p, d.value
	first, second := piece{at: start.At, n: start.N}, piece{at: v.At + uint32(n), n: v.N - uint32(n)}
	if start.Kind != Text {
		isString := d.text != ""
		if !isString {
			d.text, isString = p.String(&start)
		}
		if !isString {
			p.fail(int(v.At), fault.TypeMismatch, "%s is not a string, so no text may follow it", fault.Excerpt(p.Token(v)[:n]))
			return
		}
		first = piece{text: d.text}
	}
	if v.Kind == Escaped {
		s, _ := p.String(v)
		second = piece{text: s[n:]}
	}
	size := len(first.text) + int(first.n) + len(second.text) + int(second.n)
	p.spend(int(v.At), size+joinCost)
	if size > textio.MaxSize-x.end {
		p.report(int(v.At), p.config.OutputError())
	}
	if p.err == nil {
		*v = Value{Kind: Text, At: uint32(x.end), N: uint32(size), First: v.At}
		x.pieces, x.end = append(x.pieces, first, second), x.end+size
	}
}
