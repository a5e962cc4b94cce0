package load

import (
	"cmp"
	"go/build/constraint"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/gcfgen/gcfgen/internal/genflag"
)

// Unit is the selected types that share an output file, and the package as
// that file will see it.
type Unit struct {
	*Package
	File       string // the output's base name
	Constraint string // its //go:build expression, or ""
	Suffix     string // for its identifiers
	Types      *types.Package
	Roots      []*types.TypeName // in source order
	Heirs      []*types.TypeName // those that embed a selected type, by name

	when     constraint.Expr
	scope    scope
	platform platform
	index    *index
	roots    []declaration
	selected map[declaration]scope   // in any unit
	imports  *packages.Config        // by which they were loaded
	checked  map[*types.Package]bool // those made from the files here
	info     types.Info
	errors   []types.Error
	missing  string // why an import did not load, if one did not
}

// Position resolves a position in the unit's package.
func (u *Unit) Position(pos token.Pos) token.Position { return u.fset.Position(pos) }

// Declares reports whether any file of the package, on any platform, declares a package-level name.
func (u *Unit) Declares(name string) bool { return u.index.names[name] }

// Imports reports whether any file of the package imports something under a name.
func (u *Unit) Imports(name string) bool { return u.index.imports[name] }

// Selected reports whether this unit or another gives methods to a type of the package.
func (u *Unit) Selected(obj types.Object) bool {
	decl, _ := u.declarationOf(obj)
	_, ok := u.selected[decl]
	return ok
}

func (u *Unit) declarationOf(obj types.Object) (declaration, bool) {
	for _, decl := range u.index.types[obj.Name()] {
		if decl.name.Pos() == obj.Pos() {
			return decl, true
		}
	}
	return declaration{}, false
}

// DefinedFrom returns A for a selected type that is declared as "type B A". It may be nil.
func (u *Unit) DefinedFrom(obj types.Object) types.Type {
	decl, _ := u.declarationOf(obj)
	return u.info.TypeOf(u.index.specs[decl.name].Type)
}

// Layout returns the one that a type was selected with.
func (u *Unit) Layout(obj types.Object) genflag.Layout {
	return cmp.Or(u.extras[obj.Pos()].layout, genflag.Compact)
}

// Described reports whether a type was selected with -describe.
func (u *Unit) Described(obj types.Object) bool { return u.extras[obj.Pos()].describe }

// Method returns where some file of the package, on any platform, declares a method of a type.
func (u *Unit) Method(typeName, method string) (token.Pos, bool) {
	for _, d := range u.index.methods[typeName] {
		if d.name.Name == method {
			return d.name.Pos(), true
		}
	}
	return token.NoPos, false
}

// Varies reports whether a type, or one of the given methods of it, differs
// among the builds that include the unit's file.
func (u *Unit) Varies(obj *types.TypeName, methods ...string) bool {
	if obj.Pkg() != u.Types {
		return false
	}
	decls := u.index.types[obj.Name()]
	at := slices.IndexFunc(decls, func(d declaration) bool { return d.name.Pos() == obj.Pos() })
	if at < 0 {
		return false
	}
	home := decls[at].file
	if len(decls) > 1 {
		return !implies(u.when, home.when)
	}
	return slices.ContainsFunc(u.index.methods[obj.Name()], func(d declaration) bool {
		return d.file.scope == ordinary && slices.Contains(methods, d.name.Name) && !implies(and(u.when, home.when), d.file.when)
	})
}

// Explain says why a type written at pos is invalid. It may be a C type, which
// is no fault: only cgo knows what those are.
func (u *Unit) Explain(pos token.Pos) (reason string, cgo bool) {
	reason, cgo = u.explain(pos)
	if !cgo {
		u.doubtAge(u.Diags.Faultf)
	}
	return reason, cgo
}

func (u *Unit) explain(pos token.Pos) (reason string, cgo bool) {
	at := u.Position(pos)
	for _, err := range u.errors {
		if p := u.Position(err.Pos); p.Filename == at.Filename && p.Line == at.Line {
			return err.Msg, false
		}
	}
	if u.missing != "" {
		return u.missing, false
	}
	if f := u.fileAt(pos); f != nil && f.cgo {
		return "", true
	}
	return "its type does not compile", false
}
