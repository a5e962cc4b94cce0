package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"github.com/gcfgen/gcfgen/internal/genflag"
)

// An heir is a type that is not selected but embeds one that is, at any depth:
//
//	type Annotated struct { *Order; Note string }
//
// Go promotes Order's methods to it, and they know nothing of Note. So an heir gets methods of its
// own. Within the package heirs are found in the syntax, since each may need a file for its build
// constraint before anything is type-checked. Heirs of another package's types take go/types.

// HookMethod is the method by which the runtime knows a type with generated methods.
const HookMethod = "GCFCodec"

// localHeirs returns the heirs of the package's own selected types, each with the first scope in which
// it would inherit. A type that is selected only in a later scope is selected in that one instead.
func (pl planner) localHeirs() map[declaration]scope {
	found := map[declaration]scope{}
	for _, x := range pl.indexes {
		for name, decls := range x.types {
			for _, decl := range decls {
				spec := x.specs[decl.name]
				from := max(pl.inherits(x, spec.Type, false, map[visit]bool{}), decl.file.scope)
				if from != never && name != "_" && !spec.Assign.IsValid() {
					found[decl] = from
				}
			}
		}
	}
	for decl, from := range found {
		if s, ok := pl.selected[decl]; ok {
			pl.selected[decl] = min(s, from)
			delete(found, decl)
		}
	}
	return found
}

const never = externalTest + 1

type visit struct {
	name     *ast.Ident
	embedded bool
}

// inherits returns the first scope in which a type passes on generated methods, or never.
// A name passes on its own methods only if it is embedded: after "type B A", B has none of A's.
func (pl planner) inherits(x *index, expr ast.Expr, embedded bool, seen map[visit]bool) scope {
	first := never
	switch expr := ast.Unparen(expr).(type) {
	case *ast.StructType:
		for _, field := range expr.Fields.List {
			if len(field.Names) == 0 {
				first = min(first, pl.inherits(x, field.Type, true, seen))
			}
		}
	case *ast.StarExpr:
		if embedded {
			return pl.inherits(x, expr.X, true, seen)
		}
	case *ast.IndexExpr:
		return pl.inherits(x, expr.X, embedded, seen)
	case *ast.IndexListExpr:
		return pl.inherits(x, expr.X, embedded, seen)
	case *ast.Ident:
		for _, decl := range x.types[expr.Name] {
			if seen[visit{decl.name, embedded}] {
				continue
			}
			seen[visit{decl.name, embedded}] = true
			if s, ok := pl.selected[decl]; ok && embedded {
				first = min(first, s)
			}
			spec := x.specs[decl.name]
			first = min(first, pl.inherits(x, spec.Type, embedded && spec.Assign.IsValid(), seen))
		}
	}
	return first
}

// findHeirs fills in Heirs, once the unit is type-checked.
func (u *Unit) findHeirs() {
	for _, name := range u.Types.Scope().Names() {
		obj, ok := u.Types.Scope().Lookup(name).(*types.TypeName)
		if ok && u.homeOfHeir(obj) == u {
			u.Heirs = append(u.Heirs, obj)
		}
	}
}

// homeOfHeir returns the unit that gives methods to a type of this package as an heir, or nil.
func (u *Unit) homeOfHeir(obj *types.TypeName) *Unit {
	decl, ok := u.declarationOf(obj)
	if !ok || obj.IsAlias() || u.Selected(obj) {
		return nil
	}
	s, planned := u.heirs[decl]
	if !planned {
		s = decl.file.scope
	}
	at := slices.IndexFunc(u.Units, func(other *Unit) bool { return other.scope == s && other.Constraint == text(decl.file.when) })
	if at < 0 || !planned && !u.embedsGenerated(obj.Type(), map[types.Type]bool{}) {
		return nil
	}
	return u.Units[at]
}

// embedsGenerated reports whether t is a struct that embeds a type with generated methods.
func (u *Unit) embedsGenerated(t types.Type, seen map[types.Type]bool) bool {
	st, ok := t.Underlying().(*types.Struct)
	if !ok || seen[t] {
		return false
	}
	seen[t] = true
	return slices.ContainsFunc(slices.Collect(st.Fields()), func(f *types.Var) bool {
		if !f.Embedded() {
			return false
		}
		inner := withoutPointer(f.Type())
		if named, ok := inner.(*types.Named); ok {
			inner = named.Origin()
			if u.generated(named) {
				return true
			}
		}
		return u.embedsGenerated(inner, seen)
	})
}

func withoutPointer(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	return types.Unalias(t)
}

// generated reports whether a type of any package has generated methods, or is selected and so
// will have them: its package may be yet to have its turn.
func (u *Unit) generated(t *types.Named) bool {
	obj := t.Obj()
	switch {
	case obj.Pkg() == nil:
		return false
	case obj.Pkg() == u.Types:
		return u.Selected(obj)
	case slices.ContainsFunc(slices.Collect(t.Origin().Methods()), func(m *types.Func) bool { return m.Name() == HookMethod }):
		return true
	}
	return slices.ContainsFunc(u.unitsOf(obj), func(other *Unit) bool {
		return (other.scope == ordinary || u.checked[obj.Pkg()]) &&
			slices.ContainsFunc(other.roots, func(d declaration) bool { return d.name.Name == obj.Name() })
	})
}

// unitsOf returns the units that directives ask for in the other package that declares obj.
func (u *Unit) unitsOf(obj *types.TypeName) []*Unit {
	if u.checked[obj.Pkg()] {
		return u.Units
	}
	dir := filepath.Dir(u.imports.Fset.Position(obj.Pos()).Filename)
	other := u.neighbours[dir]
	if other == nil {
		other = &Package{Dir: dir, fset: token.NewFileSet(), lag: u.lag}
		u.neighbours[dir] = other
		// What is wrong there is for that package's own run to report.
		if filepath.IsAbs(dir) && other.read(false) == nil {
			other.plan(genflag.Values{})
		}
	}
	return other.Units
}

// selectorsOf returns the uses of MarshalGCF, AppendGCF and UnmarshalGCF in files.
func selectorsOf(files []*file) (found []*ast.SelectorExpr) {
	for _, f := range files {
		for node := range ast.Preorder(f.syntax) {
			if use, ok := node.(*ast.SelectorExpr); ok && slices.Contains([]string{"MarshalGCF", "AppendGCF", "UnmarshalGCF"}, use.Sel.Name) {
				found = append(found, use)
			}
		}
	}
	return found
}

// refusePromoted reports each use of a generated method on an heir that gets none of its own:
// one that has no name, is declared in a function, or is in a package without directives.
func (u *Unit) refusePromoted(uses []*ast.SelectorExpr) {
	for _, use := range uses {
		receiver := u.info.TypeOf(use.X)
		if receiver == nil {
			continue
		}
		t := withoutPointer(receiver)
		_, index, _ := types.LookupFieldOrMethod(t, true, u.Types, use.Sel.Name)
		if len(index) == 1 || !u.embedsGenerated(t, map[types.Type]bool{}) || u.getsMethods(t) {
			continue
		}
		u.Diags.Faultf(u.Position(use.Sel.Pos()), "%s: this is the method of an embedded type, which would leave out the other fields; use gcf.Marshal and gcf.Unmarshal, or select the outer type", types.ExprString(use))
	}
}

// getsMethods reports whether a type that embeds one with generated methods has its own too.
func (u *Unit) getsMethods(t types.Type) bool {
	named, ok := t.(*types.Named)
	switch {
	case !ok:
		return false
	case named.Obj().Pkg() == u.Types:
		return u.Selected(named.Obj()) || u.homeOfHeir(named.Obj()) != nil
	}
	return len(u.unitsOf(named.Obj())) > 0
}
