package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

// encodeField writes a member of the struct at p, or marks it as omitted.
func (e *emitter) encodeField(f schema.Field, p place) []jen.Code {
	return e.writeOrOmit(f, p, nil, write("Omit"))
}

// writeOrOmit is encodeField with statements to run before the member is written, and one to run instead.
func (e *emitter) writeOrOmit(f schema.Field, p place, before []jen.Code, omit jen.Code) []jen.Code {
	never := slices.ContainsFunc(f.Keep, func(c schema.Condition) bool { return len(c) == 0 })
	if never && !f.Keyed {
		return []jen.Code{omit}
	}
	at := p.field(f.Selector)
	var all []jen.Code
	for _, pointer := range f.Through {
		all = append(all, e.test(schema.NotNil, p.field(pointer)))
	}
	switch {
	case never:
		all = append(all, write("KeepEmpty"))
	case f.Keyed && len(f.Keep) > 0:
		kept, _ := e.conditions(f.Keep, at, len(f.Keep) > 1)
		all = append(all, either([]jen.Code{join("&&", kept), write("KeepEmpty")}, len(all) > 0))
	default:
		var kept []jen.Code
		kept, at.notNil = e.conditions(f.Keep, at, len(f.Keep)+len(all) > 1)
		all = append(all, kept...)
	}
	body := slices.Concat(before, e.encode(f.Value, at))
	if len(all) == 0 {
		return body
	}
	return []jen.Code{jen.If(join("&&", all)).Block(body...).Else().Block(omit)}
}

// conditions spells out when the field at p is kept, and reports whether that rules out nil.
func (e *emitter) conditions(keep []schema.Condition, p place, parens bool) (all []jen.Code, notNil bool) {
	for _, condition := range keep {
		var tests []jen.Code
		for _, t := range condition {
			tests = append(tests, e.test(t.Op, p.moved(p.expr+t.Part)))
			notNil = notNil || t.Part == "" && (t.Op == schema.NotNil || t.Op == schema.HasLength)
		}
		all = append(all, either(tests, parens))
	}
	return all, notNil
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
