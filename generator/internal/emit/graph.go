package emit

import (
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/internal/tag"
)

// graphFunctions declares the functions that copy a graph type to and from a wire.Graph.
func (e *emitter) graphFunctions(def *schema.Def) {
	to := []jen.Code{jen.Qual(wirePath, "ToGraphAny").Call(jen.Id("g"), jen.Id("v"))}
	from := []jen.Code{jen.Qual(wirePath, "FromGraphAny").Call(jen.Id("g"), jen.Id("v"))}
	if !def.Graph.Dynamic {
		to, from = e.toGraph(def.Graph), fromGraph(def.Graph)
	}
	params := jen.List(jen.Id("g").Op("*").Qual(wirePath, "Graph"), jen.Id("v").Op("*").Add(e.spell(def.Type)))
	e.declare("", jen.Func().Id("toGraph"+e.stems[def]).Params(params).Block(to...))
	e.declare("", jen.Func().Id("fromGraph"+e.stems[def]).Params(params).Block(from...))
}

func (e *emitter) toGraph(g *schema.Graph) []jen.Code {
	var code, loops []jen.Code
	sizes := map[tag.Role]jen.Code{tag.Edges: jen.Lit(0)}
	for _, l := range g.Lists {
		size := e.builtin("len").Call(jen.Id("v." + l.Selector))
		sizes[l.Role] = size
		if len(l.Through) > 0 {
			variable := jen.Id(string(l.Role))
			sizes[l.Role] = variable
			code = append(code, jen.Add(variable).Op(":=").Lit(0), e.ifReachable(l.Slot, "v", jen.Add(variable).Op("=").Add(size)))
		}
		body := []jen.Code{items(l, "to", "from")}
		if l.Pointers {
			body = append(body, jen.If(jen.Id("from").Op("==").Add(e.builtin("nil"))).Block(
				jen.Id("g").Dot("NilItem").Call(jen.Lit(string(l.Role)), jen.Id("i")), jen.Return()))
		}
		loops = append(loops, eachItem(l, append(body, e.copyOut(l.Item, "to", "from")...)))
	}
	code = append(code, jen.Id("g").Dot("Resize").Call(sizes[tag.Symbols], sizes[tag.Edges]))
	return append(append(code, e.copyOut(g.Header, "g", "v")...), loops...)
}

func fromGraph(g *schema.Graph) []jen.Code {
	var code, lacks []jen.Code
	for _, role := range g.Lacks {
		lacks = append(lacks, jen.Lit(string(role)))
	}
	if len(lacks) > 0 {
		code = append(code, jen.Id("g").Dot("Skip").Call(lacks...))
	}
	allocated := map[string]bool{}
	code = append(code, copyIn(g.Header, "v", "g", allocated)...)
	for _, l := range g.Lists {
		var body []jen.Code
		if l.Pointers {
			body = append(body, jen.Qual(wirePath, "Allocate").Call(jen.Id("&v."+l.Selector+"[i]")))
		}
		body = append(append(body, items(l, "from", "to")), copyIn(l.Item, "to", "from", map[string]bool{})...)
		code = append(append(code, allocate(l.Slot, "v", allocated)...),
			jen.Qual(wirePath, "SetItems").Call(jen.Id("&v."+l.Selector), jen.Id("g."+l.Counterpart())),
			eachItem(l, body))
	}
	return code
}

func eachItem(l schema.List, body []jen.Code) jen.Code {
	return jen.For(jen.Id("i").Op(":=").Range().Id("g." + l.Counterpart())).Block(body...)
}

// items declares pointers to item i of the Graph and of the user's list.
func items(l schema.List, graphs, users string) jen.Code {
	item := "v." + l.Selector + "[i]"
	if !l.Pointers {
		item = "&" + item
	}
	return jen.List(jen.Id(graphs), jen.Id(users)).Op(":=").List(jen.Id("&g."+l.Counterpart()+"[i]"), jen.Id(item))
}

// counterpartTypes gives the types of the fields of a wire.Graph.
var counterpartTypes = map[roles.Class]*types.Basic{
	roles.String: types.Typ[types.String], roles.Integer: types.Typ[types.Int], roles.Float: types.Typ[types.Float64],
}

// copyOut copies fields out of a struct of the user's. Those behind a nil pointer stay zero.
func (e *emitter) copyOut(slots []schema.Slot, to, from string) []jen.Code {
	var code []jen.Code
	for _, s := range slots {
		target, source := jen.Id(to+"."+s.Counterpart()), jen.Id(from+"."+s.Selector)
		switch plain := counterpartTypes[s.Class]; {
		case types.Identical(s.Type, plain):
			target.Op("=").Add(source)
		case s.Class == roles.Integer:
			target = jen.Qual(wirePath, "SetInt").Call(jen.Id("g"), jen.Op("&").Add(target), source)
		default:
			target.Op("=").Add(e.builtin(plain.Name()).Call(source))
		}
		code = append(code, e.ifReachable(s, from, target))
	}
	return code
}

// ifReachable runs a statement if no embedded pointer on the way from owner to s is nil.
func (e *emitter) ifReachable(s schema.Slot, owner string, statement jen.Code) jen.Code {
	if len(s.Through) == 0 {
		return statement
	}
	var tests []jen.Code
	for _, pointer := range s.Through {
		tests = append(tests, jen.Id(owner+"."+pointer).Op("!=").Add(e.builtin("nil")))
	}
	return jen.If(join("&&", tests)).Block(statement)
}

// copyIn copies fields into a struct of the user's, without naming a type that may be hidden.
func copyIn(slots []schema.Slot, to, from string, allocated map[string]bool) []jen.Code {
	var code []jen.Code
	for _, s := range slots {
		target, source := to+"."+s.Selector, jen.Id(from+"."+s.Counterpart())
		var set jen.Code
		switch {
		case types.Identical(s.Type, counterpartTypes[s.Class]):
			set = jen.Id(target).Op("=").Add(source)
		case s.Class == roles.String:
			set = jen.Qual(wirePath, "SetString").Call(jen.Id("&"+target), source)
		case s.Class == roles.Integer:
			set = jen.Qual(wirePath, "SetInt").Call(jen.Id("g"), jen.Id("&"+target), source)
		default:
			set = jen.Qual(wirePath, "SetFloat").Call(jen.Id("g"), jen.Id("&"+target), source)
		}
		code = append(append(code, allocate(s, to, allocated)...), set)
	}
	return code
}

// allocate fills the embedded pointers on the way from owner to s, each once.
func allocate(s schema.Slot, owner string, done map[string]bool) []jen.Code {
	var code []jen.Code
	for _, pointer := range s.Through {
		if !done[pointer] {
			done[pointer] = true
			code = append(code, jen.Qual(wirePath, "Allocate").Call(jen.Id("&"+owner+"."+pointer)))
		}
	}
	return code
}
