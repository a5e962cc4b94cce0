package main

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
)

// list returns a package's exported declarations, in source order.
func list(importPath string) (*Listing, error) {
	dir, err := filepath.Abs(".")
	if err != nil {
		return nil, err
	}
	pkg, err := build.Import(importPath, dir, 0)
	if err != nil {
		return nil, err
	}
	listing := &Listing{Package: importPath, Symbols: []Symbol{}}
	fset := token.NewFileSet()
	for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
		file, err := parser.ParseFile(fset, filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, decl := range file.Decls {
			names, kind, receiver := describe(decl)
			for _, id := range names {
				if id.IsExported() && (receiver == "" || token.IsExported(receiver)) {
					listing.Symbols = append(listing.Symbols, Symbol{
						Name: id.Name, Kind: kind, Receiver: receiver, File: name, Line: fset.Position(id.Pos()).Line,
					})
				}
			}
		}
	}
	return listing, nil
}

func describe(decl ast.Decl) (names []*ast.Ident, kind, receiver string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			return []*ast.Ident{decl.Name}, "func", ""
		}
		return []*ast.Ident{decl.Name}, "method", receiverType(decl.Recv)
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			}
		}
		kind = decl.Tok.String()
	}
	return names, kind, ""
}

// receiverType returns T for the receivers T, *T and *T[K].
func receiverType(receiver *ast.FieldList) string {
	for _, field := range receiver.List {
		for node := range ast.Preorder(field.Type) {
			if id, ok := node.(*ast.Ident); ok {
				return id.Name
			}
		}
	}
	return ""
}
