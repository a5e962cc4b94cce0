package load

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Source is what the compiled form of a package leaves out: comments and unexported constants.
type Source struct {
	unit     *Unit
	comments map[fieldAt]string
	scopes   map[string]*types.Scope // of other packages, by path
}

// fieldAt identifies a field both in source and in a compiled package, which keeps no columns.
type fieldAt struct {
	pkg, file string
	line      int
	name      string
}

// SourceOf reads the packages that declare the given objects. It warns of one that it cannot read.
func (u *Unit) SourceOf(objects []types.Object) *Source {
	s := &Source{u, map[fieldAt]string{}, map[string]*types.Scope{}}
	for _, f := range u.files {
		if s.alwaysBuilt(f) {
			s.addComments(u.Path, u.fset, f.syntax)
		}
	}
	var paths []string
	for _, obj := range objects {
		if !u.checked[obj.Pkg()] {
			paths = append(paths, obj.Pkg().Path())
		}
	}
	if len(paths) == 0 {
		return s
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	cfg := *u.imports
	cfg.Mode, cfg.ParseFile = cfg.Mode|packages.NeedSyntax, parseDeclarations
	loaded, _ := packages.Load(&cfg, paths...) // the warning below covers a failure
	for _, pkg := range loaded {
		for _, syntax := range pkg.Syntax {
			s.addComments(pkg.PkgPath, cfg.Fset, syntax)
			s.scopes[pkg.PkgPath] = pkg.Types.Scope()
		}
	}
	for _, path := range paths {
		if s.scopes[path] == nil {
			u.Diags.Warnf(token.Position{Filename: u.Dir}, "-describe cannot read the source of %s, so its types go without comments and constants; check that it builds", path)
		}
	}
	return s
}

// alwaysBuilt reports whether each build of the unit has f. Any other file would make the output
// depend on the platform that wrote it.
func (s *Source) alwaysBuilt(f *file) bool { return f != nil && implies(s.unit.when, f.when) }

// parseDeclarations leaves out function bodies, which would take most of the time to check.
func parseDeclarations(fset *token.FileSet, name string, src []byte) (*ast.File, error) {
	syntax, err := parser.ParseFile(fset, name, src, parser.ParseComments|parser.SkipObjectResolution)
	for _, decl := range syntax.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
	return syntax, err
}

func (s *Source) addComments(pkg string, fset *token.FileSet, syntax *ast.File) {
	for node := range ast.Preorder(syntax) {
		st, ok := node.(*ast.StructType)
		if !ok {
			continue
		}
		for _, field := range st.Fields.List {
			for _, name := range fieldNames(field) {
				at := locate(pkg, fset.Position(name.Pos()), name.Name)
				if _, twice := s.comments[at]; twice {
					s.comments[at] = "" // either might be the hidden one
				} else {
					s.comments[at] = cmp.Or(oneLine(field.Doc), oneLine(field.Comment))
				}
			}
		}
	}
}

func locate(pkg string, pos token.Position, name string) fieldAt {
	return fieldAt{pkg, filepath.Base(pos.Filename), pos.Line, name}
}

// fieldNames returns the names that a field declares, which is T for an embedded *p.T[K].
func fieldNames(field *ast.Field) []*ast.Ident {
	if len(field.Names) > 0 {
		return field.Names
	}
	for node := range ast.Preorder(field.Type) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			return []*ast.Ident{node.Sel}
		case *ast.Ident:
			return []*ast.Ident{node}
		}
	}
	return nil
}

// oneLine returns the words of a comment, which may be nil, without its directives.
func oneLine(group *ast.CommentGroup) string {
	if group == nil {
		return ""
	}
	// Text knows a directive by its colon, which this one may lack.
	prose := slices.DeleteFunc(slices.Clone(group.List), func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, "//nolint") })
	return strings.Join(strings.Fields((&ast.CommentGroup{List: prose}).Text()), " ")
}

// Comment returns the doc comment of a field, or else its line comment, or "".
func (s *Source) Comment(field *types.Var) string {
	if s.unit.checked[field.Pkg()] {
		return s.comments[locate(s.unit.Path, s.unit.Position(field.Pos()), field.Name())]
	}
	return s.comments[locate(field.Pkg().Path(), s.unit.imports.Fset.Position(field.Pos()), field.Name())]
}

// Constants returns the constants of a type that its own package declares, sorted by name.
func (s *Source) Constants(typ *types.TypeName) (found []*types.Const) {
	scope, own := s.scopes[typ.Pkg().Path()], s.unit.checked[typ.Pkg()]
	if own {
		scope = typ.Pkg().Scope()
	}
	if scope == nil {
		return nil
	}
	for _, name := range scope.Names() {
		c, ok := scope.Lookup(name).(*types.Const)
		if !ok || own && !s.alwaysBuilt(s.unit.fileAt(c.Pos())) {
			continue
		}
		if named, ok := types.Unalias(c.Type()).(*types.Named); ok && named.Obj() == scope.Lookup(typ.Name()) {
			found = append(found, c)
		}
	}
	return found
}
