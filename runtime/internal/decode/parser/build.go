package parser

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Builder makes a document of a value that does not come as text in the generic profile.
type Builder struct {
	p    *Parser
	text []byte
	long map[string]Value
}

// Build gives p the document whose root build returns. Its quota is that of an input of the given size.
func (p *Parser) Build(c *config.Config, input int, build func(*Builder) Value) {
	p.config, p.end = c, input
	p.newDocument()
	b := Builder{p: p, text: []byte{'\n'}, long: make(map[string]Value)}
	root := build(&b)
	p.Root, p.Values = uint32(len(p.Values)), append(p.Values, root)
	b.text = append(b.text, '\n')
	p.end, p.Source = len(b.text), memory.String(append(b.text, make([]byte, textio.Padding)...))
}

// String returns a string. The text of a long one is kept once, however often it comes.
func (b *Builder) String(s string) Value {
	if len(s) <= longToken/4 {
		return b.scalar(Text, append(b.text, s...))
	}
	v, known := b.long[s]
	if !known {
		v = b.scalar(Text, append(b.text, s...))
		b.long[s] = v
	}
	return v
}

// Int returns an integer.
func (b *Builder) Int(n int) Value { return b.scalar(Bare, scalar.AppendInt(b.text, int64(n))) }

// Float returns a finite number.
func (b *Builder) Float(f float64) Value { return b.scalar(Bare, scalar.AppendFloat(b.text, f)) }

// scalar returns the value whose token text has beyond b.text.
func (b *Builder) scalar(kind Kind, text []byte) Value {
	v := Value{Kind: kind, At: uint32(len(b.text)), N: uint32(len(text) - len(b.text))}
	b.text = text
	return v
}

// NameList returns the name list of objects with the given names.
func (b *Builder) NameList(names ...string) uint32 { return b.p.listNumber(&NameList{Names: names}) }

// Object returns an object with a member for each name of the name list.
func (b *Builder) Object(nameList uint32, members ...Value) Value {
	v := Value{Kind: Object, N: nameList, First: uint32(len(b.p.Values))}
	b.p.Values = append(doubled(b.p.Values, len(members)), members...)
	return v
}

// Array returns an array of n elements.
func (b *Builder) Array(n int, element func(i int) Value) Value {
	mark := len(b.p.stack)
	for i := range n {
		b.p.push(element(i))
	}
	return b.p.closeArray(0, mark)
}
