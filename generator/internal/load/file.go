package load

import (
	"bytes"
	"errors"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// file is a source file that the user wrote, whether or not this platform builds it.
type file struct {
	syntax *ast.File
	when   constraint.Expr // nil if the file is always built
	scope  scope
	cgo    bool
}

// scope says which builds of a directory include a file.
type scope int

const (
	ordinary     scope = iota
	internalTest       // a _test.go file of the package itself
	externalTest       // a _test.go file of package p_test
)

// read parses the package's files and notes its earlier output. Unless forced,
// it parses nothing where there is no sign of a directive, which is true of
// most packages under ./... .
func (p *Package) read(force bool) error {
	entries, err := os.ReadDir(p.Dir)
	if err != nil {
		return err
	}
	var paths []string
	sources := map[string][]byte{}
	for _, entry := range entries {
		name := entry.Name()
		if entry.Type().IsRegular() && isLeftover(p.Dir, name) {
			p.Leftovers = append(p.Leftovers, name)
		}
		if entry.IsDir() || filepath.Ext(name) != ".go" || name[0] == '.' || name[0] == '_' {
			continue
		}
		path := filepath.Join(p.Dir, name)
		src, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if isOutput(name, src) {
			p.Outputs = append(p.Outputs, name)
			continue
		}
		force = force || bytes.Contains(src, []byte(directivePrefix)) && bytes.Contains(src, []byte(command))
		paths, sources[path] = append(paths, path), src
	}
	if force {
		for _, path := range paths {
			p.parse(path, sources[path])
		}
	}
	return nil
}

func (p *Package) parse(path string, src []byte) {
	syntax, err := parser.ParseFile(p.fset, path, src, parser.ParseComments|parser.SkipObjectResolution)
	f := &file{syntax: syntax, when: and(buildLine(syntax), nameConstraint(filepath.Base(path)))}
	if slices.Contains(tagsOf(f.when), "ignore") && !hostPlatform(nil).builds(f.when) {
		return
	}
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		p.Diags.Faultf(list[0].Pos, "%s; correct the syntax", list[0].Msg)
		p.doubtAge(p.Diags.Faultf)
	}
	f.cgo = slices.Contains(f.imports(), "C")
	if f.cgo {
		f.when = and(f.when, &constraint.TagExpr{Tag: "cgo"})
	}
	if strings.HasSuffix(path, "_test.go") {
		f.scope = internalTest
		if strings.HasSuffix(syntax.Name.Name, "_test") {
			f.scope = externalTest
		}
	}
	p.files = append(p.files, f)
}

func (f *file) imports() []string {
	var paths []string
	for _, spec := range f.syntax.Imports {
		if path, err := strconv.Unquote(spec.Path.Value); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

// declaration is a type or a method, and the file that declares it.
type declaration struct {
	name *ast.Ident
	file *file
}

// index lists what the files of a package declare, on all platforms.
type index struct {
	types   map[string][]declaration
	specs   map[*ast.Ident]*ast.TypeSpec // by the name in the declaration
	methods map[string][]declaration     // by the name of the receiver's type
	names   map[string]bool              // package-level identifiers
	imports map[string]bool              // the names of imports, which a package-level identifier must avoid
}

// index covers either package p or package p_test, which share no names.
func (p *Package) index(external bool) *index {
	x := &index{map[string][]declaration{}, map[*ast.Ident]*ast.TypeSpec{}, map[string][]declaration{}, map[string]bool{}, map[string]bool{}}
	for _, f := range p.files {
		if (f.scope == externalTest) != external {
			continue
		}
		for _, decl := range f.syntax.Decls {
			switch decl := decl.(type) {
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					x.addSpec(f, spec)
				}
			case *ast.FuncDecl:
				if decl.Recv.NumFields() == 0 {
					x.names[decl.Name.Name] = true
					continue
				}
				receiver := firstIdent(decl.Recv.List[0].Type)
				x.methods[receiver] = append(x.methods[receiver], declaration{decl.Name, f})
			}
		}
	}
	return x
}

func (x *index) addSpec(f *file, spec ast.Spec) {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		x.names[spec.Name.Name] = true
		x.specs[spec.Name] = spec
		x.types[spec.Name.Name] = append(x.types[spec.Name.Name], declaration{spec.Name, f})
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			x.names[name.Name] = true
		}
	case *ast.ImportSpec:
		if spec.Name != nil {
			x.imports[spec.Name.Name] = true
		} else {
			x.imports[filepath.Base(strings.Trim(spec.Path.Value, "\"`"))] = true
		}
	}
}

// firstIdent returns T for a receiver such as *T or T[K].
func firstIdent(expr ast.Expr) string {
	for node := range ast.Preorder(expr) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name
		}
	}
	return ""
}

func (p *Package) fileAt(pos token.Pos) *file {
	for _, f := range p.files {
		if f.syntax.FileStart <= pos && pos <= f.syntax.FileEnd {
			return f
		}
	}
	return nil
}
