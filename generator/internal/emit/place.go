package emit

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/load"
)

// place is an addressable value in generated code. It knows enough to write
// v.F and not (*v).F, and v.P and not &*v.P.
type place struct {
	expr     string
	indirect bool   // expr points to the value
	notNil   bool   // an enclosing condition has ruled out nil
	loops    int    // how many loops enclose it
	stem     string // for naming the shape of a struct that has no name
	plain    string // a type to convert to before calling the walker, if any
	used     *bool  // set once code mentions the innermost loop's variable

	// The value is encoded as member or element number position of encoder.
	encoder, position string
}

func (p place) writtenTo(encoder, position string) place {
	p.encoder, p.position = encoder, position
	return p
}

func (p place) text() string {
	if p.indirect {
		return "*" + p.expr
	}
	return p.expr
}

func (p place) value() *jen.Statement {
	*p.used = true
	return jen.Id(p.text())
}

func (p place) address() *jen.Statement {
	*p.used = true
	if p.indirect {
		return jen.Id(p.expr)
	}
	return jen.Id("&" + p.expr)
}

// moved returns another place in the same loop.
func (p place) moved(expr string) place {
	return place{expr: expr, loops: p.loops, stem: p.stem, used: p.used, encoder: p.encoder, position: p.position}
}

func (p place) field(selector string) place {
	q := p.moved(operand(p.expr) + "." + selector)
	q.stem += load.Title(selector[strings.LastIndex(selector, ".")+1:])
	return q
}

func (p place) index(i string) place { return p.moved(operand(p.text()) + "[" + i + "]") }

// bound gives the value at p to body through a variable of the given name, which may shadow one that
// p mentions. It is not declared if body has no use for it.
func (p place) bound(name string, body func(place) []jen.Code) []jen.Code {
	if p.indirect && p.expr == name {
		return body(p)
	}
	q := p.moved(name)
	q.indirect, q.used = true, new(bool)
	code := body(q)
	if !*q.used {
		return code
	}
	return append([]jen.Code{jen.Id(name).Op(":=").Add(p.address())}, code...)
}

// operand makes expr fit to stand before a selector or an index.
func operand(expr string) string {
	if strings.HasPrefix(expr, "*") {
		return "(" + expr + ")"
	}
	return expr
}

// loop ranges over a collection. The variable is left out if the body has no
// use for it, as when the elements are empty structs.
func loop(variable string, over jen.Code, element place, body func(place) []jen.Code) jen.Code {
	element.loops++
	element.used = new(bool)
	statements := body(element)
	if !*element.used {
		return jen.For(jen.Range().Add(over)).Block(statements...)
	}
	return jen.For(jen.Id(variable).Op(":=").Range().Add(over)).Block(statements...)
}

// counter names the index of a loop over p.
func (p place) counter() string {
	const letters = "ijk"
	return numbered(string(letters[p.loops%len(letters)]), p.loops/len(letters)+1)
}
