package emit

import (
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

func (e *emitter) encodePointer(v *schema.Value, p place) []jen.Code {
	body := e.encode(v.Elem, target(v, p))
	// wire.Object writes null for a nil pointer.
	if _, named := v.Type.(*types.Named); p.notNil || !named && v.Elem.Resolved().Kind == schema.Struct {
		return body
	}
	return []jen.Code{jen.If(p.value().Op("==").Add(e.builtin("nil"))).Block(write("Null", p)).Else().Block(body...)}
}

func (e *emitter) decodePointer(v *schema.Value, p place) []jen.Code {
	if v.Elem.Kind == schema.String {
		return []jen.Code{decodeWith("DecodeStringPointer", p.address())}
	}
	return []jen.Code{jen.If(decodeWith("DecodePointer", p.address())).Block(e.decode(v.Elem, target(v, p))...)}
}

// target is the place that the pointer at p points to.
func target(v *schema.Value, p place) place {
	if _, named := v.Type.(*types.Named); named {
		// A named pointer type lacks the methods of *T, so it cannot stand for the address.
		return p.moved("*" + p.text())
	}
	q := p.moved(p.text())
	q.indirect = true
	return q
}
