package emit

import (
	"go/types"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
	"github.com/gcfgen/gcfgen/internal/column"
)

// A survey shows a wire.Columns, c, one struct, v, and compares it with the first of its column or table.

// survey returns statements that show the struct at p to columns, which may be nil. first
// gives the address of the struct to compare with, if that is needed.
func (e *emitter) survey(v *schema.Value, columns jen.Code, p place, first func() *jen.Statement) []jen.Code {
	if v.Kind == schema.Call {
		if !slices.Contains(e.surveys, v.Def) {
			e.surveys = append(e.surveys, v.Def)
		}
		return []jen.Code{jen.Id("survey"+e.stems[v.Def]).Call(columns, p.address(), first())}
	}
	firstUsed := new(bool)
	body := p.bound("v", func(p place) []jen.Code {
		return e.surveyFields(v, p, place{expr: "first", indirect: true, used: firstUsed})
	})
	if *firstUsed {
		// This comes first, since it may mention the outer v.
		body = append([]jen.Code{jen.Id("first").Op(":=").Add(first())}, body...)
	}
	return []jen.Code{e.ifOpened(jen.Id("c"), "c", columns, body...)}
}

// surveyFunctions declares the survey of each struct that is a row, or may be a part of one.
func (e *emitter) surveyFunctions() {
	for i := 0; i < len(e.surveys); i++ { //nolint:intrange // Each may add more.
		def := e.surveys[i]
		v := place{expr: "v", indirect: true, stem: def.Name, used: new(bool)}
		first := place{expr: "first", indirect: true, used: new(bool)}
		params := jen.List(jen.Id("c").Op("*").Qual(wirePath, "Columns"), jen.Id("v"), jen.Id("first").Op("*").Add(e.spell(def.Type)))
		body := append([]jen.Code{jen.If(jen.Id("c").Op("==").Add(e.builtin("nil"))).Block(jen.Return())}, e.surveyFields(def.Body[schema.Encode], v, first)...)
		e.declare("", jen.Func().Id("survey"+e.stems[def]).Params(params).Block(body...))
	}
}

// rowShape returns the shape of the struct at p, which may have functions of its own.
func (e *emitter) rowShape(v *schema.Value, p place) jen.Code {
	if v.Kind == schema.Call {
		p.stem = v.Def.Name
	}
	return e.shape(v.Resolved(), p, schema.Encode)
}

func (e *emitter) surveyFields(v *schema.Value, p, first place) []jen.Code {
	var inner, comparisons []jen.Code
	words := make([][]jen.Code, max(len(v.Fields)-1, 0)/column.WordSize+1)
	for i, f := range v.Fields {
		if f.Never() {
			continue
		}
		col := f.Column()
		switch word := &words[i/column.WordSize]; {
		case f.Optional():
			kept, _ := e.kept(f, p)
			*word = append(*word, jen.Qual(wirePath, "Bit").Call(jen.Lit(i), join("&&", kept)))
		case col.Nullable:
			*word = append(*word, jen.Qual(wirePath, "Bit").Call(jen.Lit(i), p.field(f.Selector).value().Op("==").Add(e.builtin("nil"))))
		}
		switch {
		case col.Kind == column.Compared, col.Kind == column.List:
			compare := comparison(f.Value, col)
			comparisons = append(comparisons, jen.Qual(wirePath, compare).Call(jen.Id("c"), jen.Lit(i), p.field(f.Selector).value(), first.field(f.Selector).value()))
		case col.Kind == column.Struct, col.Kind == column.Unknown && !col.Value.IsScalar():
			inner = append(inner, e.surveyInside(f, i, p, first)...)
		}
	}
	method := "Row"
	if len(words) > 1 {
		method = "WideRow"
	}
	code := append([]jen.Code{jen.Id("c").Dot(method).Call(masks(words)...)}, inner...)
	if len(comparisons) > 0 {
		code = append(code, jen.If(jen.Id("c").Dot("Comparing").Call()).Block(comparisons...))
	}
	return code
}

// comparison returns the function of wire that compares two values of a member.
func comparison(v *schema.Value, col schema.Column) string {
	switch {
	case v.Kind == schema.Pointer:
		return "CompareTargets"
	case col.Kind == column.Compared:
		return "Compare"
	case col.Value.Elem.IsCompared():
		return "CompareLists"
	}
	return "CompareEmpty"
}

// masks joins the bits of each word, one to a line.
func masks(words [][]jen.Code) (args []jen.Code) {
	for _, bits := range words {
		mask := jen.Lit(0)
		for i, bit := range bits {
			if i == 0 {
				mask = jen.Add(bit)
			} else {
				mask.Op("|").Line().Add(bit)
			}
		}
		args = append(args, mask)
	}
	return args
}

// surveyInside surveys the value of member i, which is a struct or is known only at run time.
func (e *emitter) surveyInside(f schema.Field, i int, p, first place) []jen.Code {
	there, at := e.kept(f, p)
	v := f.Value
	for ; v.Kind == schema.Pointer; v, at = v.Elem, target(v, at) {
		if !at.notNil {
			there = append(there, e.test(schema.NotNil, at))
		}
	}
	if len(there) > 1 && len(f.Keep) == 1 && len(f.Through) == 0 {
		there[0] = jen.Parens(there[0])
	}
	call := func(function string, args ...jen.Code) []jen.Code {
		return when(there, jen.Qual(wirePath, function).Call(append([]jen.Code{jen.Id("c")}, args...)...))
	}
	switch inside := v.Resolved(); {
	case inside.Kind == schema.Struct:
		columns := jen.Id("c").Dot("Struct").Call(jen.Lit(i), e.rowShape(v, at))
		return when(there, e.survey(v, columns, at, func() *jen.Statement { return firstOf(f, p, first) })...)
	case inside.Kind == schema.Map:
		return call("SurveyMap", at.value())
	case inside.Kind == schema.Dynamic && types.IsInterface(inside.Type):
		return call("SurveyAny", at.value())
	case inside.Kind == schema.Dynamic:
		return call("SurveyAny", at.address())
	case inside.Raw():
		return call("SurveyRaw", at.value())
	}
	return call("SurveyJSON")
}

// firstOf returns the address of the member of first that the same member of v is compared with.
// If a pointer on the way is nil in first, the member is not in every row and so has no
// constants, and the way goes on through v.
func firstOf(f schema.Field, v, first place) *jen.Statement {
	or := func(first *jen.Statement, selector string) *jen.Statement {
		return jen.Qual(wirePath, "Or").Call(first, v.field(selector).value())
	}
	from, done := first.address().Op("."), ""
	for _, pointer := range f.Through {
		from, done = or(from.Id(strings.TrimPrefix(pointer, done)), pointer).Op("."), pointer+"."
	}
	member := from.Id(strings.TrimPrefix(f.Selector, done))
	if f.Value.Kind == schema.Pointer {
		return or(member, f.Selector)
	}
	return jen.Op("&").Add(member)
}
