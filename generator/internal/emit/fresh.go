package emit

import (
	"go/types"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

// freshness declares what stops the file from compiling once a struct of the package has other fields
// or tags. The compiler's message has the name of the constraint, so that name says what to do.
func (e *emitter) freshness(defs []*schema.Def) {
	doc := "Each of these is a type as it was when this file was written. If it has changed, run go generate."
	for _, def := range defs {
		for _, own := range def.Declarations {
			stem := e.claim(own.Name, "runGoGenerateFor", "check")
			var declared, passed []jen.Code
			for _, param := range own.Params {
				declared, passed = append(declared, jen.Id(param).Add(e.builtin("any"))), append(passed, jen.Id(param))
			}
			e.declare(doc, jen.Type().Id("runGoGenerateFor"+stem).Types(declared...).Interface(jen.Op("~").Add(e.spell(own.Structure))))
			checked := jen.Id("changed").Id("runGoGenerateFor" + stem).Types(passed...)
			e.declare("", jen.Func().Id("check"+stem).Types(append([]jen.Code{checked}, declared...)...).Params().Block())
			e.declare("", jen.Var().Id("_").Op("=").Id("check"+stem).Types(e.spell(own.Type)))
			doc = ""
		}
	}
}

func (e *emitter) spellFields(st *types.Struct) (fields []jen.Code) {
	for i := range st.NumFields() {
		f, field := st.Field(i), jen.Null()
		if !f.Embedded() {
			field = jen.Id(f.Name())
		}
		field.Add(e.spell(f.Type()))
		switch tag := st.Tag(i); {
		case tag == "":
		case strconv.CanBackquote(tag):
			field.Id("`" + tag + "`")
		default:
			field.Lit(tag)
		}
		fields = append(fields, field)
	}
	return fields
}
