package emit

import (
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
	"github.com/gcfgen/gcfgen/internal/genflag"
)

// methods declares the methods of a selected type.
func (e *emitter) methods(def *schema.Def) {
	var (
		typ            = e.spell(def.Type)
		encode, decode = jen.Id("encode" + e.stems[def]), jen.Id("decode" + e.stems[def])
		bytes, err     = jen.Index().Add(e.builtin("byte")), e.builtin("error")
		v, null        = jen.Id("v"), e.builtin("nil")
	)
	method := func(name string) *jen.Statement {
		return jen.Func().Params(jen.Id("v").Op("*").Add(typ)).Id(name)
	}
	layout, format := e.layout(def)
	written := []jen.Code{
		jen.Id("e").Op(":=").Qual(wirePath, "NewEncoder").Call(jen.Id("dst"), layout),
		jen.Add(encode).Call(jen.Id("e"), jen.Lit(0), v),
		jen.Return(jen.Id("e").Dot("Finish").Call()),
	}
	// The file is the same under every toolchain, so the built program says whether it will do.
	byReflection := jen.Qual(wirePath, "JSONv2").Op("&&").Qual(wirePath, "NeedsReflection").Call(v)
	if def.Body[schema.Encode].Kind != schema.Struct {
		// Only wire.Object takes a nil pointer.
		written[1] = jen.If(jen.Id("v").Op("==").Add(null)).Block(jen.Id("e").Dot("Null").Call(jen.Lit(0))).Else().Block(written[1])
	}
	var from jen.Code = null
	functions := []jen.Code{jen.Id("Encode").Op(":").Add(encode), jen.Id("Decode").Op(":").Add(decode)}
	if def.Graph != nil {
		to := jen.Id("toGraph" + e.stems[def])
		from = jen.Id("fromGraph" + e.stems[def])
		written = []jen.Code{
			jen.If(jen.Id("v").Op("==").Add(null)).Block(written...),
			jen.Id("g").Op(":=").Qual(wirePath, "NewGraph").Call(),
			jen.Add(to).Call(jen.Id("g"), v),
			jen.Return(jen.Id("g").Dot("Finish").Call(jen.Id("dst"))),
		}
		functions = append(functions, jen.Id("ToGraph").Op(":").Add(to), jen.Id("FromGraph").Op(":").Add(from))
	}
	appendBody := append([]jen.Code{jen.If(byReflection).Block(jen.Return(jen.Qual(wirePath, "Append").Call(jen.Id("dst"), v, layout)))}, written...)
	unmarshal, codec := jen.Qual(wirePath, "Unmarshal").Call(jen.Id("data"), v, decode, from), jen.Values(functions...)
	e.declare("MarshalGCF returns v as "+format+".",
		method("MarshalGCF").Params().Params(bytes, err).Block(
			jen.Return(jen.Id("v").Dot("AppendGCF").Call(null)),
		))
	e.declare("AppendGCF appends v as "+format+" to dst.",
		method("AppendGCF").Params(jen.Id("dst").Add(bytes)).Params(bytes, err).Block(appendBody...))
	e.declare("UnmarshalGCF fills v from GCF.",
		method("UnmarshalGCF").Params(jen.Id("data").Add(bytes)).Add(err).Block(jen.Return(unmarshal)))
	e.declare("GCFCodec is for the gcfgen runtime.",
		jen.Func().Params(jen.Op("*").Add(typ)).Id("GCFCodec").Params().Qual(wirePath, "Hook").Block(
			jen.Return(jen.Qual(wirePath, "Codec").Types(typ).Add(codec)),
		))
}

// layout returns the layout that the methods of a type write, and its name for their comments.
func (e *emitter) layout(def *schema.Def) (constant jen.Code, format string) {
	layout := e.unit.Layout(def.Type.(*types.Named).Obj())
	if def.Graph != nil { // a graph has only one
		layout = genflag.Compact
	}
	formats := map[genflag.Layout]string{genflag.Compact: "GCF", genflag.Dense: "dense GCF", genflag.Spec35: "GCF 3.5"}
	return jen.Qual(wirePath, string(layout)), formats[layout]
}
