package index

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

// The types of edge.
const (
	calls      = "calls"
	references = "references"
	implements = "implements"
	memberOf   = "member_of"
)

func (b *builder) addFile(p *pkg, from *packages.Package, file *ast.File) {
	info := from.TypesInfo
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			b.addDeclaration(p, info, decl, decl.Name)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					b.addDeclaration(p, info, spec, spec.Name)
				case *ast.ValueSpec:
					b.addDeclaration(p, info, spec, spec.Names[0])
				}
			}
		}
	}
}

// addDeclaration records what a top-level declaration declares and uses.
func (b *builder) addDeclaration(p *pkg, info *types.Info, decl ast.Node, name *ast.Ident) {
	if file, _, _ := b.locate(name.Pos()); !strings.HasSuffix(file, ".go") {
		return // written by cgo
	}
	outer := b.symbolOf(info.Defs[name])
	if outer == nil {
		if name.Name != "_" || info.Defs[name] == nil {
			return
		}
		// As in "var _ Interface = T{}", which cannot be asked for but does use something.
		home := info.Defs[name].Pkg()
		outer = &symbol{path: home.Path(), pkgName: home.Name(), local: "_"}
	}
	called := map[*ast.Ident]bool{}
	for node := range ast.Preorder(decl) {
		if call, ok := node.(*ast.CallExpr); ok && typeutil.Callee(info, call) != nil {
			called[calleeName(call.Fun)] = true
		}
		id, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		// An embedded field is both a declaration and a use.
		if s := b.symbolOf(info.Defs[id]); s != nil && id.Name != "_" {
			b.declare(p, s, info.Defs[id], outer)
		}
		if s := b.symbolOf(info.Uses[id]); s != nil {
			u, edge := use{kind: "use", in: outer}, references
			if called[id] {
				u.kind, edge = "call", calls
			}
			u.file, u.line, u.code = b.locate(id.Pos())
			s.uses = append(s.uses, u)
			link(outer, s, edge)
		}
	}
}

func (b *builder) declare(p *pkg, s *symbol, obj types.Object, outer *symbol) {
	u := use{kind: "decl", in: outer}
	u.file, u.line, u.code = b.locate(obj.Pos())
	s.uses = append(s.uses, u)
	if s.file == "" { // a package may have several init functions
		s.file, s.line = u.file, u.line
	}
	if owner := b.ownersIn(obj.Pkg())[obj]; owner != nil {
		link(s, b.symbolOf(owner), memberOf)
	}
	if !isTest(u.file) {
		p.declarations = append(p.declarations, Symbol{Name: s.local, Kind: s.kind, Signature: signature(obj), File: u.file, Line: u.line})
	}
}

// calleeName returns F for F, x.F, F[T] and (F).
func calleeName(fun ast.Expr) *ast.Ident {
	switch fun := ast.Unparen(fun).(type) {
	case *ast.Ident:
		return fun
	case *ast.SelectorExpr:
		return fun.Sel
	case *ast.IndexExpr:
		return calleeName(fun.X)
	case *ast.IndexListExpr:
		return calleeName(fun.X)
	}
	return nil
}

// link keeps one edge between two symbols, and any other type says more than "references".
func link(from, to *symbol, edge string) {
	if from == nil || to == nil || from.out[to] != "" && from.out[to] != references {
		return
	}
	if from.out == nil {
		from.out = map[*symbol]string{}
	}
	if to.in == nil {
		to.in = map[*symbol]string{}
	}
	from.out[to], to.in[from] = edge, edge
}

// addImplementations links types and their methods to the workspace's interfaces that they
// satisfy, which is how a call graph gets past a call through an interface.
func (b *builder) addImplementations(loaded []*packages.Package) {
	var interfaces, concrete []*types.TypeName
	for _, from := range loaded {
		if from.ForTest != "" || from.Types == nil {
			continue
		}
		for _, t := range typeNames(from.Types) {
			switch named, ok := t.Type().(*types.Named); {
			case !ok || named.TypeParams().Len() > 0 || named.Underlying() == types.Typ[types.Invalid]:
			case types.IsInterface(named):
				interfaces = append(interfaces, t)
			default:
				concrete = append(concrete, t)
			}
		}
	}
	for _, i := range interfaces {
		iface, _ := i.Type().Underlying().(*types.Interface)
		if iface.NumMethods() == 0 {
			continue
		}
		for _, t := range concrete {
			pointer := types.NewPointer(t.Type())
			if !types.Implements(pointer, iface) {
				continue
			}
			link(b.symbolOf(t), b.symbolOf(i), implements)
			for method := range iface.Methods() {
				if own, _, _ := types.LookupFieldOrMethod(pointer, false, method.Pkg(), method.Name()); own != method {
					link(b.symbolOf(own), b.symbolOf(method), implements)
				}
			}
		}
	}
}
