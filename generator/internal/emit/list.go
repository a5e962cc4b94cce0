package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

func (e *emitter) encodeList(v *schema.Value, p place) []jen.Code {
	list := p.value()
	if v.Kind == schema.Array {
		list = p.index(":").value()
	}
	l := numbered("l", p.loops+1)
	if v.Elements() == schema.Scalars {
		i := p.counter()
		each := loop(i, p.value(), p.index(i).writtenTo(l, i), func(element place) []jen.Code { return e.encode(v.Elem, element) })
		return []jen.Code{e.ifOpened(jen.Id(l), l, encodeWith("List", p, list), each, jen.Id(l).Dot("End").Call())}
	}
	args, body := e.encodeElements(v, p, l, list)
	function := map[schema.Elements]string{schema.Rows: "Table", schema.Loose: "PlannedList", schema.Others: "Items"}
	return []jen.Code{e.ifOpened(jen.Id(l), l, encodeWith(function[v.Elements()], p, append([]jen.Code{list}, args...)...), body...)}
}

// encodeElements writes the elements at p to the encoder l, after a survey if they are rows. It also
// returns what more the call that opens l takes. all is the elements as a slice.
func (e *emitter) encodeElements(v *schema.Value, p place, l string, all jen.Code) (args, body []jen.Code) {
	index := l + ".Index"
	element := p.index(index).writtenTo(l, index)
	element.loops++
	if v.Elements() == schema.Rows {
		row, at, first := v.Elem, element, p.index("0")
		if row.Kind == schema.Pointer {
			body = append(body, jen.Qual(wirePath, "FindNil").Call(jen.Id(l), all))
			row, at, first = row.Elem, target(row, at), target(row, first)
		}
		args = append(args, e.rowShape(row, at))
		body = append(body, jen.For(jen.Id(l).Dot("Survey").Call()).Block(e.survey(row, jen.Id(l).Dot("Columns"), at, first.address)...))
	}
	return args, append(body, jen.For(jen.Id(l).Dot("Next").Call()).Block(e.encode(v.Elem, element)...))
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
