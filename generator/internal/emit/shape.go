package emit

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

// shape returns the address of a struct's shape, which it declares on first use.
func (e *emitter) shape(v *schema.Value, p place, dir schema.Direction) jen.Code {
	names := make([]string, len(v.Fields))
	var key string
	for i, f := range v.Fields {
		names[i] = f.Name
		if f.Tag.Key {
			key = f.Name
		}
	}
	id := fmt.Sprintf("%s%q%q%v", p.stem, names, key, v.Required)
	decoded, kinds := id, ""
	if dir == schema.Encode {
		kinds = v.Kinds()
		id += kinds
	}
	if e.shapes[id] == "" {
		isFirst := len(e.shapes) == 0
		e.shapes[id] = "shape" + e.claim(p.stem, "shape")
		e.shapes[decoded] = e.shapes[id] // a decoder does not look at the kinds
		fields := []jen.Code{jen.Id("Names").Op(":").Add(e.stringList(names))}
		if kinds != "" {
			fields = append(fields, jen.Id("Kinds").Op(":").Lit(kinds))
		}
		if key != "" {
			fields = append(fields, jen.Id("Key").Op(":").Lit(key))
		}
		if len(v.Required) > 0 {
			fields = append(fields, jen.Id("Required").Op(":").Add(e.requirements(v)))
		}
		doc := ""
		if isFirst {
			doc = "A shape names the members of a struct. Encoders give each by its position in Names; package wire explains Kinds."
		}
		e.declare(doc, jen.Var().Id(e.shapes[id]).Op("=").Qual(wirePath, "Shape").Values(fields...))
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
