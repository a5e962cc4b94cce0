package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

func (e *emitter) encodeList(v *schema.Value, p place) []jen.Code {
	list := jen.If(write("Array")).Block(eachElement(v, p, e.encode), write("End"))
	if v.Kind == schema.Slice && !p.notNil {
		list = e.nullIfNil(p).Add(list)
	}
	return []jen.Code{list}
}

func (e *emitter) decodeList(v *schema.Value, p place) []jen.Code {
	open := decodeWith("DecodeSlice", p.address())
	if v.Kind == schema.Array {
		open = decodeWith("DecodeArray", p.index(":").value())
	}
	return []jen.Code{jen.If(open).Block(eachElement(v, p, e.decode), read("End"))}
}

// eachElement loops over the slice or array at p.
func eachElement(v *schema.Value, p place, code func(*schema.Value, place) []jen.Code) jen.Code {
	i := p.counter()
	return loop(i, p.value(), p.index(i), func(element place) []jen.Code { return code(v.Elem, element) })
}
