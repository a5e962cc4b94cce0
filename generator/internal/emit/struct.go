package emit

import (
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

// encodeBody is encode for a whole function, where a struct can return early.
func (e *emitter) encodeBody(v *schema.Value, p place) []jen.Code {
	if v.Kind != schema.Struct {
		return e.encode(v, p)
	}
	open := jen.If(jen.Id("e").Op("=").Add(e.encodeObject(v, p)), jen.Id("e").Op("==").Add(e.builtin("nil"))).Block(jen.Return())
	return append([]jen.Code{open}, e.encodeFields(v, p)...)
}

// encodeStruct writes a struct that has no function of its own.
func (e *emitter) encodeStruct(v *schema.Value, p place) []jen.Code {
	body := p.bound("v", func(p place) []jen.Code { return e.encodeFields(v, p) })
	return []jen.Code{e.ifOpened(jen.Id("e"), "e", e.encodeObject(v, p), body...)}
}

func (e *emitter) encodeObject(v *schema.Value, p place) jen.Code {
	return encodeWith("Object", p, e.shape(v, p, schema.Encode), p.address())
}

// ifOpened declares variables for the results of a call that opens a container, and runs body unless
// the encoder among them is nil.
func (e *emitter) ifOpened(results jen.Code, encoder string, call jen.Code, body ...jen.Code) jen.Code {
	return jen.If(jen.Add(results).Op(":=").Add(call), jen.Id(encoder).Op("!=").Add(e.builtin("nil"))).Block(body...)
}

// decodeBody is decode for a whole function.
func (e *emitter) decodeBody(v *schema.Value, p place) []jen.Code {
	if v.Kind != schema.Struct || isSparse(v) {
		return e.decode(v, p)
	}
	return append(returnUnless(e.openObject(v, p)), e.decodeFields(v, p)...)
}

func returnUnless(condition jen.Code) []jen.Code {
	return []jen.Code{jen.If(jen.Op("!").Add(condition)).Block(jen.Return())}
}

func (e *emitter) encodeFields(v *schema.Value, p place) []jen.Code {
	var code []jen.Code
	for i := 0; i < len(v.Fields); {
		if run := optionalStrings(v.Fields[i:]); len(run) > 1 {
			code, i = append(code, encodeStrings(run, i, p)), i+len(run)
		} else {
			code, i = append(code, e.encodeField(v.Fields[i], i, p)...), i+1
		}
	}
	return append(code, jen.Id("e").Dot("End").Call())
}

// optionalStrings returns the first fields, as far as each is a *string that is omitted just if it is nil.
func optionalStrings(fields []schema.Field) []schema.Field {
	n := slices.IndexFunc(fields, func(f schema.Field) bool {
		return len(f.Through) > 0 || len(f.Keep) != 1 || !types.Identical(f.Value.Type, types.NewPointer(types.Typ[types.String])) || f.Value.Elem.Kind != schema.String
	})
	if n < 0 {
		return fields
	}
	return fields[:n]
}

// encodeStrings writes such fields, the first of which is member i, in one call.
func encodeStrings(run []schema.Field, i int, p place) jen.Code {
	const perLine = 4
	args := []jen.Code{jen.Lit(i)}
	for j, f := range run {
		arg := p.field(f.Selector).value()
		if len(run) > perLine && j%perLine == 0 {
			arg = jen.Line().Add(arg)
		}
		args = append(args, arg)
	}
	return jen.Id("e").Dot("OptionalStrings").Call(args...)
}

func (e *emitter) decodeFields(v *schema.Value, p place) []jen.Code {
	var code []jen.Code
	for _, f := range v.Fields {
		code = append(code, e.decodeField(f, p)...)
	}
	return append(code, read("End"))
}

func (e *emitter) decodeField(f schema.Field, p place) []jen.Code {
	body := e.decode(f.Value, p.field(f.Selector))
	if len(f.Through) == 0 {
		return body
	}
	var reach []jen.Code
	for _, pointer := range f.Through {
		reach = append(reach, jen.Qual(wirePath, "Allocate").Call(p.field(pointer).address()))
	}
	return []jen.Code{jen.If(read("Present")).Block(append(reach, body...)...)}
}
