// Package emit spells a schema out as Go source that calls runtime/wire.
package emit

import (
	"bytes"
	"fmt"
	"go/token"
	"path/filepath"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/load"
	"github.com/gcfgen/gcfgen/generator/internal/schema"
	"github.com/gcfgen/gcfgen/internal/wireversion"
)

const wirePath = "github.com/gcfgen/gcfgen/runtime/wire"

type emitter struct {
	unit    *load.Unit
	file    *jen.File
	taken   Names
	stems   map[*schema.Def]string
	imports map[string]string // name by path
	shapes  map[string]string // variable by stem, member names, key and requirements
	isZero  string            // the name of that function, once it is needed
	surveys []*schema.Def     // the structs whose survey function is called, in the order of the first calls
}

// File returns the source of a unit's output. The files of one package must share taken.
func File(u *load.Unit, defs []*schema.Def, taken Names) ([]byte, error) {
	e := &emitter{
		unit: u, file: jen.NewFile(u.Types.Name()), taken: taken,
		stems: map[*schema.Def]string{}, imports: map[string]string{}, shapes: map[string]string{},
	}
	e.file.HeaderComment(load.Header)
	if u.Constraint != "" {
		e.file.HeaderComment("//go:build " + u.Constraint)
	}
	e.importAs(wirePath, "wire")
	e.file.Comment("If this does not compile, the runtime is of another version than this file: run go generate.")
	e.file.Var().Id("_").Qual(wirePath, "RegenerateWithGoGenerate").Op("=").Index(jen.Lit(wireversion.Number)).Struct().Values()

	for _, def := range defs {
		verbs := []string{"encode", "survey", "decode"}
		if def.Graph != nil {
			verbs = append(verbs, "toGraph", "fromGraph")
		}
		e.stems[def] = e.claim(def.Name, verbs...)
	}
	e.freshness(defs) // first, so that its error is
	for _, def := range defs {
		if def.Root {
			e.methods(def)
		}
		if def.Graph != nil {
			e.graphFunctions(def)
		}
		e.functions(def)
	}
	for _, obj := range u.Heirs {
		e.heir(obj)
	}
	e.surveyFunctions()
	e.describe(defs)
	e.declareIsZero()

	var src bytes.Buffer
	if err := e.file.Render(&src); err != nil {
		return nil, fmt.Errorf("formatting %s: %w", u.File, err)
	}
	return src.Bytes(), nil
}

// declare adds a top-level declaration, after a blank line.
func (e *emitter) declare(doc string, decl jen.Code) {
	e.file.Line()
	if doc != "" {
		e.file.Comment(doc)
	}
	e.file.Add(decl)
}

func (e *emitter) functions(def *schema.Def) {
	stem := e.stems[def]
	v := place{expr: "v", indirect: true, stem: def.Name, used: new(bool)}
	// The walker would hand a selected type straight back to these functions.
	if def.Root && (def.Body[schema.Encode].Kind == schema.Dynamic || def.Body[schema.Decode].Kind == schema.Dynamic) {
		v.plain = "plain" + e.claim(def.Name, "plain")
		e.declare(v.plain+" has no methods, so reflection reads its fields.", jen.Type().Id(v.plain).Add(e.spell(def.Type)))
	}
	value := jen.Id("v").Op("*").Add(e.spell(def.Type))
	if body := def.Body[schema.Encode]; body != nil {
		params := jen.List(jen.Id("e").Op("*").Qual(wirePath, "Encoder"), jen.Id("at").Add(e.builtin("int")), value)
		e.declare("", jen.Func().Id("encode"+stem).Params(params).Block(e.encodeBody(body, v.writtenTo("e", "at"))...))
	}
	if body := def.Body[schema.Decode]; body != nil {
		e.declare("", jen.Func().Id("decode"+stem).Params(jen.Id("r").Op("*").Qual(wirePath, "Reader"), value).Block(e.decodeBody(body, v)...))
	}
}

// synonyms gives the predeclared types that have a second spelling.
var synonyms = map[string]string{"any": "interface{}", "byte": "uint8", "uint8": "byte", "rune": "int32", "int32": "rune"}

// builtin returns a predeclared identifier. Go has no way to qualify one that the
// package has redeclared, so without a synonym that is a fault.
func (e *emitter) builtin(name string) *jen.Statement {
	if e.unit.Declares(name) {
		if other := synonyms[name]; other != "" && !e.unit.Declares(other) {
			return jen.Id(other)
		}
		pos := token.Position{Filename: filepath.Join(e.unit.Dir, e.unit.File)}
		if obj := e.unit.Types.Scope().Lookup(name); obj != nil {
			pos = e.unit.Position(obj.Pos())
		}
		e.unit.Diags.Faultf(pos, "%s: the package redeclares this built-in name, which generated code needs; rename yours", name)
	}
	return jen.Id(name)
}

// write is a call of the method of an Encoder that writes the value at p.
func write(method string, p place, args ...jen.Code) *jen.Statement {
	return jen.Id(p.encoder).Dot(method).Call(append([]jen.Code{jen.Id(p.position)}, args...)...)
}

// read is a call of a Reader's method.
func read(method string, args ...jen.Code) *jen.Statement {
	return jen.Id("r").Dot(method).Call(args...)
}

// encodeWith is write for a function of wire.
func encodeWith(function string, p place, args ...jen.Code) *jen.Statement {
	return jen.Qual(wirePath, function).Call(append([]jen.Code{jen.Id(p.encoder), jen.Id(p.position)}, args...)...)
}

// decodeWith is a call of a function of wire that takes the Reader.
func decodeWith(function string, arg jen.Code) *jen.Statement {
	return jen.Qual(wirePath, function).Call(jen.Id("r"), arg)
}
