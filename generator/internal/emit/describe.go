package emit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

// describe gives each type that was selected with -describe its method. They share one function.
func (e *emitter) describe(defs []*schema.Def) {
	defs = slices.DeleteFunc(slices.Clone(defs), func(def *schema.Def) bool { return !def.Described })
	if len(defs) == 0 {
		return
	}
	d := schema.Describe(e.unit, defs)
	byName := func(value jen.Code) *jen.Statement { return jen.Map(e.builtin("string")).Add(value) }
	comments, constants := byName(e.builtin("string")), byName(byName(e.builtin("any")))
	results := []jen.Code{jen.Id("comments").Add(comments), jen.Id("constants").Add(constants)}
	function := "describe" + e.claim("Types", "describe")
	for _, def := range defs {
		e.declare(schema.DescribeMethod+" gives gcf.Prompt the comments of fields and the values of constants.",
			jen.Func().Params(jen.Op("*").Add(e.spell(def.Type))).Id(schema.DescribeMethod).Params().Params(results...).Block(
				jen.Return(jen.Id(function).Call()),
			))
	}

	// Reflection calls a command's package main, except in its tests, where it has its import path.
	own, asksPath := e.unit.Types.Path(), false
	key := func(k schema.Key) *jen.Statement {
		if k.Package == own && e.unit.Types.Name() == "main" {
			asksPath = true
			return jen.Id("path").Op("+").Lit("." + k.Name)
		}
		return jen.Lit(k.Package + "." + k.Name)
	}
	var commentList, constantList, body []jen.Code
	for _, k := range slices.SortedFunc(maps.Keys(d.Comments), compareKeys) {
		commentList = append(commentList, key(k).Op(":").Lit(d.Comments[k]))
	}
	for _, k := range slices.SortedFunc(maps.Keys(d.Constants), compareKeys) {
		var values []jen.Code
		for _, c := range d.Constants[k] {
			values = append(values, jen.Lit(c.Name).Op(":").Add(e.constant(c.Value)))
		}
		constantList = append(constantList, key(k).Op(":").Custom(onePerLine, values...))
	}
	if asksPath {
		body = append(body, jen.Id("path").Op(":=").Qual(wirePath, "PackageOf").Types(e.spell(defs[0].Type)).Call())
	}
	// Not two literals in one return statement, which Go 1.26 and 1.27 indent differently.
	body = append(body,
		jen.Id("comments").Op(":=").Add(comments).Custom(onePerLine, commentList...),
		jen.Id("constants").Op(":=").Add(constants).Custom(onePerLine, constantList...),
		jen.Return(jen.Id("comments"), jen.Id("constants")),
	)
	e.declare("", jen.Func().Id(function).Params().Params(comments, constants).Block(body...))
}

func compareKeys(a, b schema.Key) int {
	return strings.Compare(a.Package+" "+a.Name, b.Package+" "+b.Name)
}

func (e *emitter) constant(value any) jen.Code {
	if s, ok := value.(string); ok {
		return jen.Lit(s)
	}
	return e.builtin(fmt.Sprintf("%T", value)).Call(jen.Id(fmt.Sprint(value)))
}
