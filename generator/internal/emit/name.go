package emit

import (
	"go/types"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

// Names is the identifiers that a package's generated files have declared so far.
type Names map[string]bool

// claim returns a stem, near the one given, that makes a free identifier after each prefix.
func (e *emitter) claim(stem string, prefixes ...string) string {
	stem += e.unit.Suffix
	for n := 1; ; n++ {
		candidate := numbered(stem, n)
		if !slices.ContainsFunc(prefixes, func(prefix string) bool {
			name := prefix + candidate
			return e.taken[name] || e.unit.Declares(name) || e.unit.Imports(name)
		}) {
			for _, prefix := range prefixes {
				e.taken[prefix+candidate] = true
			}
			return candidate
		}
	}
}

func numbered(name string, n int) string {
	if n == 1 {
		return name
	}
	return name + strconv.Itoa(n)
}

// importAs picks the name of an import: the package's own, if that is free.
func (e *emitter) importAs(path, name string) {
	for n := 1; e.imports[path] == ""; n++ {
		candidate := numbered(name, n)
		inUse := e.unit.Declares(candidate) || e.taken[candidate] || types.Universe.Lookup(candidate) != nil
		for _, other := range e.imports {
			inUse = inUse || other == candidate
		}
		switch {
		case inUse:
			continue
		case n == 1:
			e.file.ImportName(path, candidate)
		default:
			e.file.ImportAlias(path, candidate)
		}
		e.imports[path] = candidate
	}
}

// spell writes a type that the schema found the package can name.
func (e *emitter) spell(t types.Type) jen.Code {
	switch t := t.(type) {
	case schema.Declared:
		var args []jen.Code
		for arg := range t.TypeArgs().Types() {
			args = append(args, e.spell(arg))
		}
		return e.qualify(t.Obj()).Types(args...)
	case *types.TypeParam:
		return jen.Id(t.Obj().Name())
	case *types.Basic:
		return e.builtin(t.Name())
	case *types.Pointer:
		return jen.Op("*").Add(e.spell(t.Elem()))
	case *types.Slice:
		return jen.Index().Add(e.spell(t.Elem()))
	case *types.Array:
		return jen.Index(jen.Id(strconv.FormatInt(t.Len(), 10))).Add(e.spell(t.Elem()))
	case *types.Map:
		return jen.Map(e.spell(t.Key())).Add(e.spell(t.Elem()))
	case *types.Struct:
		return jen.Struct(e.spellFields(t)...)
	}
	return jen.Interface()
}

func (e *emitter) qualify(obj *types.TypeName) *jen.Statement {
	switch pkg := obj.Pkg(); pkg {
	case nil:
		return e.builtin(obj.Name())
	case e.unit.Types:
		return jen.Id(obj.Name())
	default:
		e.importAs(pkg.Path(), pkg.Name())
		return jen.Qual(pkg.Path(), obj.Name())
	}
}
