package emit

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

// encodeField writes member i of the struct at p, unless it is omitted.
func (e *emitter) encodeField(f schema.Field, i int, p place) []jen.Code {
	if f.Never() {
		return nil
	}
	kept, at := e.kept(f, p)
	return when(kept, e.encode(f.Value, at.writtenTo("e", strconv.Itoa(i)))...)
}

// kept returns what must hold for a member of the struct at p to be written, and the member's place.
func (e *emitter) kept(f schema.Field, p place) (all []jen.Code, at place) {
	for _, pointer := range f.Through {
		all = append(all, e.test(schema.NotNil, p.field(pointer)))
	}
	at = p.field(f.Selector)
	at.notNil = f.KeptNotNil()
	for _, condition := range f.Keep {
		var tests []jen.Code
		for _, t := range condition {
			tests = append(tests, e.test(t.Op, at.moved(at.expr+t.Part)))
		}
		all = append(all, either(tests, len(f.Keep)+len(f.Through) > 1))
	}
	return all, at
}

// when runs body if all conditions hold.
func when(conditions []jen.Code, body ...jen.Code) []jen.Code {
	if len(conditions) == 0 {
		return body
	}
	return []jen.Code{jen.If(join("&&", conditions)).Block(body...)}
}

// either joins tests with ||, in parentheses if they are to stand beside &&.
func either(tests []jen.Code, parens bool) jen.Code {
	if parens && len(tests) > 1 {
		return jen.Parens(join("||", tests))
	}
	return join("||", tests)
}

func join(operator string, operands []jen.Code) jen.Code {
	joined := jen.Add(operands[0])
	for _, next := range operands[1:] {
		joined.Op(operator).Add(next)
	}
	return joined
}

func (e *emitter) test(op schema.Op, p place) jen.Code {
	switch op {
	case schema.IsTrue:
		return p.value()
	case schema.NotBlank:
		return p.value().Op("!=").Lit("")
	case schema.NotNought:
		return p.value().Op("!=").Lit(0)
	case schema.NotNil:
		return p.value().Op("!=").Add(e.builtin("nil"))
	case schema.HasLength:
		return e.hasLength(p)
	case schema.NotIsZero:
		return jen.Op("!").Add(p.value()).Dot("IsZero").Call()
	default:
		if e.isZero == "" {
			e.isZero = "is" + e.claim("ZeroValue", "is")
		}
		return jen.Op("!").Id(e.isZero).Call(p.value())
	}
}

// hasLength tests the slice or map at p for elements, by a loop if the package has its own len.
func (e *emitter) hasLength(p place) jen.Code {
	if !e.unit.Declares("len") {
		return jen.Len(p.value()).Op("!=").Lit(0)
	}
	return jen.Func().Params().Add(e.builtin("bool")).Block(
		jen.For(jen.Range().Add(p.value())).Block(jen.Return(e.builtin("true"))),
		jen.Return(e.builtin("false")),
	).Call()
}

// declareIsZero declares, if it is used, the function that compares a value
// with zero without naming its type.
func (e *emitter) declareIsZero() {
	if e.isZero == "" {
		return
	}
	constraint, operand := jen.Comparable(), jen.Id
	if e.unit.Declares("comparable") {
		// Interface values can be compared without that constraint.
		constraint, operand = e.builtin("any"), func(name string) *jen.Statement { return e.builtin("any").Call(jen.Id(name)) }
	}
	e.declare("", jen.Func().Id(e.isZero).Types(jen.Id("T").Add(constraint)).Params(jen.Id("v").Id("T")).Add(e.builtin("bool")).Block(
		jen.Var().Id("zero").Id("T"),
		jen.Return(operand("v").Op("==").Add(operand("zero"))),
	))
}
