package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

// openObject is the call that opens a struct for decoding.
func (e *emitter) openObject(v *schema.Value, p place) *jen.Statement {
	if len(v.Required) > 0 {
		return decodeWith("DecodeRequired", e.shape(v, p, schema.Decode))
	}
	return read("Object", e.shape(v, p, schema.Decode))
}

// requirements spells out the field Required of a shape.
func (e *emitter) requirements(v *schema.Value) jen.Code {
	var list []jen.Code
	for _, need := range v.Required {
		fields := []jen.Code{jen.Id("Member").Op(":").Lit(need.Member)}
		if need.Nullable {
			fields = append(fields, jen.Id("Nullable").Op(":").Add(e.builtin("true")))
		}
		if need.To > 0 {
			fields = append(fields, jen.Id("From").Op(":").Lit(need.From), jen.Id("To").Op(":").Lit(need.To))
		}
		list = append(list, jen.Values(fields...))
	}
	return jen.Index().Qual(wirePath, "Requirement").Custom(onePerLine, list...)
}
