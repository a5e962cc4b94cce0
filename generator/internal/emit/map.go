package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

func (e *emitter) encodeMap(v *schema.Value, p place) []jen.Code {
	l, values := numbered("l", p.loops+1), p.moved(numbered("values", p.loops+1))
	args, body := e.encodeElements(v, values, l, values.value())
	function := map[schema.Elements]string{schema.Scalars: "Map", schema.Rows: "KeyedTable", schema.Loose: "PlannedMap", schema.Others: "Map"}
	open := encodeWith(function[v.Elements()], p, append([]jen.Code{p.value()}, args...)...)
	return []jen.Code{e.ifOpened(jen.List(values.value(), jen.Id(l)), l, open, body...)}
}

func (e *emitter) decodeMap(v *schema.Value, p place) []jen.Code {
	entry := p.moved(numbered("e", p.loops+1))
	entry.indirect = true
	return []jen.Code{
		loop(entry.expr, decodeWith("DecodeMap", p.address()), entry, func(value place) []jen.Code { return e.decode(v.Elem, value) }),
	}
}
