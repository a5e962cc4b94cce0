package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

func (e *emitter) encodeMap(v *schema.Value, p place) []jen.Code {
	values := p.moved(numbered("values", p.loops+1))
	return []jen.Code{
		jen.If(jen.List(values.value(), jen.Id("ok")).Op(":=").Add(encodeWith("EncodeMap", p.value())), jen.Id("ok")).
			Block(eachElement(v, values, e.encode), write("End")),
	}
}

func (e *emitter) decodeMap(v *schema.Value, p place) []jen.Code {
	entry := p.moved(numbered("e", p.loops+1))
	entry.indirect = true
	return []jen.Code{
		loop(entry.expr, decodeWith("DecodeMap", p.address()), entry, func(value place) []jen.Code { return e.decode(v.Elem, value) }),
	}
}
