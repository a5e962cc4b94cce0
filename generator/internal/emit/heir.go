package emit

import (
	"go/types"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/internal/genflag"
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
		method("AppendGCF").Params(jen.Id("dst").Add(bytes)).Params(bytes, err).Block(jen.Return(jen.Qual(wirePath, "Append").Call(jen.Id("dst"), v, jen.Qual(wirePath, string(e.inheritedLayout(obj)))))))
	e.declare("UnmarshalGCF fills v from GCF.",
		method("UnmarshalGCF").Params(jen.Id("data").Add(bytes)).Add(err).Block(jen.Return(jen.Qual(wirePath, "UnmarshalAny").Call(jen.Id("data"), v))))
	e.declare("GCFCodec is for the gcfgen runtime.",
		jen.Func().Params(jen.Op("*").Add(typ)).Id("GCFCodec").Params().Qual(wirePath, "Hook").Block(
			jen.Return(jen.Qual(wirePath, "Codec").Types(typ).Values()),
		))
}

// inheritedLayout returns that of the nearest selected type of the package that obj embeds.
func (e *emitter) inheritedLayout(obj *types.TypeName) genflag.Layout {
	queue := []*types.TypeName{obj}
	for i := 0; i < len(queue); i++ {
		if e.unit.Selected(queue[i]) {
			return e.unit.Layout(queue[i])
		}
		st, _ := queue[i].Type().Underlying().(*types.Struct)
		for j := 0; st != nil && j < st.NumFields(); j++ {
			t := types.Unalias(st.Field(j).Type())
			if pointer, ok := t.(*types.Pointer); ok {
				t = types.Unalias(pointer.Elem())
			}
			if named, ok := t.(*types.Named); ok && st.Field(j).Embedded() && !slices.Contains(queue, named.Obj()) {
				queue = append(queue, named.Obj())
			}
		}
	}
	return genflag.Compact
}
