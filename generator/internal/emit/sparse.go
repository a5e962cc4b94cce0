package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

// The types of API clients have many optional fields, of which a value sets few. From this number of
// them on, a switch that passes over the others is worth its jump.
const manyOptional = 8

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
	shape := e.shape(v, p, schema.Decode)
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
