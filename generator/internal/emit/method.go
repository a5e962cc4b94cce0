package emit

import (
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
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
	writerFunc, appendFunc, format := "NewWriter", "Append", "GCF"
	// A graph has only one layout.
	if def.Graph == nil && e.unit.Compact(def.Type.(*types.Named).Obj()) {
		writerFunc, appendFunc, format = "NewCompactWriter", "AppendCompact", "compact GCF"
	}
	newWriter, finish := jen.Id("w").Op(":=").Qual(wirePath, writerFunc).Call(), jen.Return(write("Finish", jen.Id("dst")))
	ifNil := jen.If(jen.Id("v").Op("==").Add(null))
	var appendBody []jen.Code
	var unmarshal, codec jen.Code
	functions := []jen.Code{jen.Id("Encode").Op(":").Add(encode), jen.Id("Decode").Op(":").Add(decode)}
	if def.Graph == nil {
		appendBody = []jen.Code{newWriter, ifNil.Block(write("Null")).Else().Block(jen.Add(encode).Call(jen.Id("w"), v)), finish}
		unmarshal = jen.Qual(wirePath, "Unmarshal").Call(jen.Id("data"), v, decode, null)
		codec = jen.Values(functions...)
	} else {
		to, from := jen.Id("toGraph"+e.stems[def]), jen.Id("fromGraph"+e.stems[def])
		appendBody = []jen.Code{
			ifNil.Block(newWriter, write("Null"), finish),
			jen.Id("g").Op(":=").Qual(wirePath, "NewGraph").Call(),
			jen.Add(to).Call(jen.Id("g"), v),
			jen.Return(jen.Id("g").Dot("Finish").Call(jen.Id("dst"))),
		}
		unmarshal = jen.Qual(wirePath, "Unmarshal").Call(jen.Id("data"), v, decode, from)
		codec = jen.Values(append(functions, jen.Id("ToGraph").Op(":").Add(to), jen.Id("FromGraph").Op(":").Add(from))...)
	}
	// The file is the same under every toolchain, so the built program says whether it will do.
	departs := jen.Qual(wirePath, "JSONv2").Op("&&").Qual(wirePath, "NeedsReflection").Call(v)
	byReflection := jen.If(departs).Block(jen.Return(jen.Qual(wirePath, appendFunc).Call(jen.Id("dst"), v)))
	appendBody = append([]jen.Code{byReflection}, appendBody...)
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
