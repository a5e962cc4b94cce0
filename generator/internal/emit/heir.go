package emit

import (
	"go/types"
	"strconv"

	"github.com/dave/jennifer/jen"
)

// heir declares the methods of a type that would otherwise inherit those of a type that it embeds.
// They use reflection, which works for a generic type, and fails only if it is called for one whose
// fields have no GCF form.
func (e *emitter) heir(obj *types.TypeName) {
	var params []jen.Code
	for i := range obj.Type().(*types.Named).TypeParams().Len() {
		params = append(params, jen.Id(obj.Name()+strconv.Itoa(i+1)))
	}
	typ, v := jen.Id(obj.Name()).Types(params...), jen.Id("v")
	bytes, err := jen.Index().Add(e.builtin("byte")), e.builtin("error")
	method := func(name string) *jen.Statement {
		return jen.Func().Params(jen.Id("v").Op("*").Add(typ)).Id(name)
	}
	e.declare("MarshalGCF returns all of v as GCF, where the method of an embedded type would return a part.",
		method("MarshalGCF").Params().Params(bytes, err).Block(jen.Return(jen.Id("v").Dot("AppendGCF").Call(e.builtin("nil")))))
	e.declare("AppendGCF appends v as GCF to dst.",
		method("AppendGCF").Params(jen.Id("dst").Add(bytes)).Params(bytes, err).Block(jen.Return(jen.Qual(wirePath, "Append").Call(jen.Id("dst"), v))))
	e.declare("UnmarshalGCF fills v from GCF.",
		method("UnmarshalGCF").Params(jen.Id("data").Add(bytes)).Add(err).Block(jen.Return(jen.Qual(wirePath, "UnmarshalAny").Call(jen.Id("data"), v))))
	e.declare("GCFCodec is for the gcfgen runtime.",
		jen.Func().Params(jen.Op("*").Add(typ)).Id("GCFCodec").Params().Qual(wirePath, "Hook").Block(
			jen.Return(jen.Qual(wirePath, "Codec").Types(typ).Values()),
		))
}
