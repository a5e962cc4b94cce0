package load

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// check type-checks every unit, with one call of the go command for each platform.
func check(ctx context.Context, dir string, all []*Package) error {
	groups := map[platform][]*Unit{}
	for _, p := range all {
		for _, u := range p.Units {
			groups[u.platform] = append(groups[u.platform], u)
		}
	}
	for on, units := range groups {
		cfg := on.config(ctx, dir, packages.NeedName|packages.NeedImports|packages.NeedTypes)
		cfg.Fset = token.NewFileSet()
		imported, err := loadImports(cfg, units)
		if err != nil {
			return fmt.Errorf("loading imports: %w", err)
		}
		for _, u := range units {
			u.imports, u.checked = cfg, map[*types.Package]bool{}
			u.check(imported)
		}
	}
	return nil
}

func loadImports(cfg *packages.Config, units []*Unit) (importer, error) {
	var paths []string
	for _, u := range units {
		for _, f := range u.sources(ordinary, u.scope) {
			for _, path := range f.imports() {
				if path != "C" && path != "unsafe" && path != u.Path && isImportPath(path) {
					paths = append(paths, path)
				}
			}
		}
	}
	imported := importer{"unsafe": {Name: "unsafe", Types: types.Unsafe}}
	if len(paths) == 0 {
		return imported, nil
	}
	slices.Sort(paths)
	loaded, err := packages.Load(cfg, slices.Compact(paths)...)
	if err != nil {
		return nil, err
	}
	for _, pkg := range loaded {
		imported[pkg.ID] = pkg
	}
	return imported, readable(cfg, loaded)
}

// isImportPath rules out what the go command would take for a pattern or a query.
func isImportPath(path string) bool {
	return path != "" && !build.IsLocalImport(path) && !strings.Contains(path, "...") && !strings.Contains(path, "=")
}

type importer map[string]*packages.Package

// Import accepts a package with errors: it may only lack generated methods.
func (m importer) Import(path string) (*types.Package, error) {
	pkg := m[path]
	switch {
	case pkg != nil && pkg.Name != "" && pkg.Types != nil:
		return pkg.Types, nil
	case pkg != nil && len(pkg.Errors) > 0:
		return nil, errors.New(strings.Join(strings.Fields(pkg.Errors[0].Msg), " "))
	}
	return nil, errors.New("no such package")
}

// sources returns the files in a range of scopes that the unit's platform builds.
func (u *Unit) sources(from, to scope) []*file {
	return slices.DeleteFunc(slices.Clone(u.files), func(f *file) bool {
		return f.scope < from || f.scope > to || !u.platform.builds(f.when)
	})
}

func (u *Unit) check(imported importer) {
	u.info.Types = map[ast.Expr]types.TypeAndValue{}
	u.Types = u.checkFiles(u.Path, u.sources(ordinary, min(u.scope, internalTest)), imported, nil)
	if u.scope == externalTest {
		u.Types = u.checkFiles(u.Path+"_test", u.sources(externalTest, externalTest), imported, u.Types)
	}
	for _, root := range u.roots {
		obj, ok := u.Types.Scope().Lookup(root.name.Name).(*types.TypeName)
		if !ok || obj.Pos() != root.name.Pos() {
			u.Diags.Faultf(u.Position(root.name.Pos()), "%s: the declaration does not compile; run go vet and correct it", root.name)
			continue
		}
		u.Roots = append(u.Roots, obj)
	}
	u.findHeirs()
	u.refusePromoted(selectorsOf(u.sources(u.scope, u.scope)))
}

// checkFiles keeps errors for Explain: only those in the types that are reached matter.
func (u *Unit) checkFiles(path string, files []*file, imported importer, underTest *types.Package) *types.Package {
	cfg := types.Config{
		IgnoreFuncBodies: len(selectorsOf(files)) == 0, // only refusePromoted looks inside
		FakeImportC:      true,
		Sizes:            types.SizesFor("gc", u.platform.arch),
		Importer: importerFunc(func(path string) (*types.Package, error) {
			if underTest != nil && path == u.Path {
				return underTest, nil
			}
			pkg, err := imported.Import(path)
			if err != nil && u.missing == "" {
				u.missing = fmt.Sprintf("could not import %s (%v)", path, err)
			}
			return pkg, err
		}),
		Error: func(err error) {
			if typeErr, ok := errors.AsType[types.Error](err); ok {
				u.errors = append(u.errors, typeErr)
			}
		},
	}
	var syntax []*ast.File
	for _, f := range files {
		syntax = append(syntax, f.syntax)
	}
	pkg, _ := cfg.Check(path, u.fset, syntax, &u.info)
	u.checked[pkg] = true
	return pkg
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }
