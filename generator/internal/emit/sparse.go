package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

// The types of API clients have many optional fields, of which a value sets few. Their code passes
// over the others without a call for each.
const (
	longRun      = 4 // neighbouring optional fields, whose omissions are worth counting
	manyOptional = 8 // optional fields of a struct, for which a switch is worth its jump
)

func isOptional(f schema.Field) bool { return f.Tag.OmitEmpty || f.Tag.OmitZero || len(f.Through) > 0 }

func isSparse(v *schema.Value) bool {
	optional := 0
	for _, f := range v.Fields {
		if isOptional(f) {
			optional++
		}
	}
	// The check for required members needs a place for each.
	return optional >= manyOptional && len(v.Required) == 0
}

// decodeSparse visits only the fields that the payload names.
func (e *emitter) decodeSparse(v *schema.Value, p place) []jen.Code {
	shape := e.shape(v, p)
	var cases []jen.Code
	for i, f := range v.Fields {
		cases = append(cases, jen.Case(jen.Lit(i)).Block(e.decodeField(f, p)...))
	}
	return []jen.Code{
		jen.For(jen.List(jen.Id("_"), jen.Id("field")).Op(":=").Range().Add(read("Fields", shape))).Block(
			jen.Switch(jen.Id("field")).Block(cases...),
		),
		read("End"),
	}
}

// optionalRun returns how many of the first fields may be omitted.
func optionalRun(fields []schema.Field) int {
	n := slices.IndexFunc(fields, func(f schema.Field) bool { return len(f.Keep)+len(f.Through) == 0 })
	if n < 0 {
		return len(fields)
	}
	return n
}

// encodeRun writes optional fields, and counts in a variable those that it omits between them.
func (e *emitter) encodeRun(fields []schema.Field, p place) []jen.Code {
	var code, before []jen.Code
	skip := write("Skip", jen.Id("omitted"))
	for _, f := range fields {
		code = append(code, e.writeOrOmit(f, p, before, jen.Id("omitted").Op("++"))...)
		before = []jen.Code{skip, jen.Id("omitted").Op("=").Lit(0)}
	}
	return append(code, skip)
}
