package main

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/doc"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
)

type query struct {
	Package string `json:"package" jsonschema:"an import path, such as net/http"`
}

// load finds a package as the go command would in the working directory.
func (q query) load() (*build.Package, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return build.Import(q.Package, dir, 0)
}

// documentation parses a package's files.
func (q query) documentation() (*doc.Package, *token.FileSet, error) {
	p, err := q.load()
	if err != nil {
		return nil, nil, err
	}
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		f, err := parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.ParseComments)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, f)
	}
	d, err := doc.NewFromFiles(positions, files, p.ImportPath)
	return d, positions, err
}

type location struct {
	Name string `json:"name"`
	Dir  string `json:"dir"`
}

func findPackage(q query) (location, error) {
	p, err := q.load()
	if err != nil {
		return location{}, err
	}
	return location{p.Name, p.Dir}, nil
}

func readDoc(q query) (string, error) {
	d, _, err := q.documentation()
	if err != nil {
		return "", err
	}
	return d.Doc, nil
}

type file struct {
	Name  string `json:"name"`
	Lines int    `json:"lines"`
	Bytes int    `json:"bytes"`
}

func listFiles(q query) ([]file, error) {
	p, err := q.load()
	if err != nil {
		return nil, err
	}
	files := []file{}
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles, p.TestGoFiles, p.XTestGoFiles) {
		source, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, bytes.Count(source, []byte("\n")), len(source)})
	}
	return files, nil
}

type dependency struct {
	Path  string `json:"path"`
	Files int    `json:"importing_files"`
	First string `json:"first_file"`
}

func listImports(q query) ([]dependency, error) {
	p, err := q.load()
	if err != nil {
		return nil, err
	}
	imports := []dependency{}
	for _, path := range p.Imports {
		at := p.ImportPos[path]
		imports = append(imports, dependency{path, len(at), filepath.Base(at[0].Filename)})
	}
	return imports, nil
}

type function struct {
	Name     string `json:"name"`
	Receiver string `json:"receiver,omitempty"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Synopsis string `json:"synopsis"`
}

func listFunctions(q query) ([]function, error) {
	d, positions, err := q.documentation()
	if err != nil {
		return nil, err
	}
	declared := d.Funcs
	for _, t := range d.Types {
		declared = slices.Concat(declared, t.Funcs, t.Methods)
	}
	functions := []function{}
	for _, f := range declared {
		at := positions.Position(f.Decl.Pos())
		functions = append(functions, function{f.Name, f.Recv, filepath.Base(at.Filename), at.Line, d.Synopsis(f.Doc)})
	}
	return functions, nil
}
