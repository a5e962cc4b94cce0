package emit

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

// encodeBody is encode for a whole function, where a struct can return early.
func (e *emitter) encodeBody(v *schema.Value, p place) []jen.Code {
	if v.Kind != schema.Struct {
		return e.encode(v, p)
	}
	return append(returnUnless(write("Object", e.shape(v, p))), e.encodeFields(v, p)...)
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
	assign := ":="
	for fields := v.Fields; len(fields) > 0; {
		n := optionalRun(fields)
		if n < longRun {
			code, fields = append(code, e.encodeField(fields[0], p)...), fields[1:]
			continue
		}
		code = append(code, jen.Id("omitted").Op(assign).Lit(0))
		code = append(code, e.encodeRun(fields[:n], p)...)
		fields, assign = fields[n:], "="
	}
	return append(code, write("End"))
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

// shape returns the address of a struct's shape, which it declares on first use.
func (e *emitter) shape(v *schema.Value, p place) jen.Code {
	names := make([]string, len(v.Fields))
	var key string
	for i, f := range v.Fields {
		names[i] = f.Name
		if f.Tag.Key {
			key = f.Name
		}
	}
	id := fmt.Sprintf("%s%q%q%v", p.stem, names, key, v.Required)
	if e.shapes[id] == "" {
		e.shapes[id] = "shape" + e.claim(p.stem, "shape")
		fields := []jen.Code{jen.Id("Names").Op(":").Add(e.stringList(names))}
		if key != "" {
			fields = append(fields, jen.Id("Key").Op(":").Lit(key))
		}
		if len(v.Required) > 0 {
			fields = append(fields, jen.Id("Required").Op(":").Add(e.requirements(v)))
		}
		e.declare("", jen.Var().Id(e.shapes[id]).Op("=").Qual(wirePath, "Shape").Values(fields...))
	}
	return jen.Op("&").Id(e.shapes[id])
}

// onePerLine lays out the items of a composite literal.
var onePerLine = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

// listWidth is roughly how many columns of a list of names go on one line.
const listWidth = 80

func (e *emitter) stringList(names []string) jen.Code {
	var (
		rows  []jen.Code
		row   []jen.Code
		width int
	)
	for _, name := range names {
		size := len(name) + len(`"", `)
		width += size
		if width > listWidth && len(row) > 0 {
			rows, row, width = append(rows, jen.List(row...)), nil, size
		}
		row = append(row, jen.Lit(name))
	}
	list := jen.Index().Add(e.builtin("string"))
	if len(rows) == 0 {
		return list.Values(row...)
	}
	return list.Custom(onePerLine, append(rows, jen.List(row...))...)
}
