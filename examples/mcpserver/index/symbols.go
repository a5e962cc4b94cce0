package index

import (
	"context"
	"fmt"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"
)

// SymbolsQuery asks what a package declares.
type SymbolsQuery struct {
	Package     string `json:"package" jsonschema:"an import path such as net/http, the end of one in the workspace, or a directory such as ./internal/store"`
	Match       string `json:"match,omitempty" jsonschema:"keep only names that contain this text, in any case"`
	Unexported  bool   `json:"unexported,omitempty" jsonschema:"include unexported names"`
	Fields      bool   `json:"fields,omitempty" jsonschema:"include the fields of structs"`
	AllowErrors bool   `json:"allow_errors,omitempty" jsonschema:"answer even if the package does not compile"`
}

// Symbols is the declarations of a package, in source order.
type Symbols struct {
	Package string `json:"package"`
	// Dir holds the files. It is absolute for a package outside the workspace.
	Dir     string   `json:"dir"`
	Symbols []Symbol `json:"symbols"`
}

// Symbol is one declaration. A method or field is named Type.Name.
type Symbol struct {
	Name      string `json:"name"`
	Kind      string `json:"kind"`
	Signature string `json:"signature"`
	File      string `json:"file"`
	Line      int    `json:"line"`
}

// Symbols lists a package of the workspace, or any that the workspace could import, without its tests.
func (w *Workspace) Symbols(ctx context.Context, q SymbolsQuery) (*Symbols, error) {
	importPath, p, err := w.findPackage(ctx, strings.TrimSpace(q.Package))
	if err != nil {
		return nil, err
	}
	if err := compileError(p.errors); err != nil && !q.AllowErrors {
		return nil, err
	}
	result := &Symbols{Package: importPath, Symbols: []Symbol{}}
	for _, s := range p.declarations {
		result.Dir, s.File = path.Dir(s.File), path.Base(s.File)
		exported := !slices.ContainsFunc(strings.Split(s.Name, "."), func(part string) bool { return !token.IsExported(part) })
		// A command exports nothing to anyone, so all its names are of interest.
		if (exported || q.Unexported || p.command) && (s.Kind != "field" || q.Fields) && strings.Contains(strings.ToLower(s.Name), strings.ToLower(q.Match)) {
			result.Symbols = append(result.Symbols, s)
		}
	}
	return result, nil
}

func (w *Workspace) findPackage(ctx context.Context, query string) (string, *pkg, error) {
	s, err := w.snapshot(ctx)
	if err != nil {
		return "", nil, err
	}
	if p := s.packages[query]; p != nil {
		return query, p, nil
	}
	all := slices.DeleteFunc(slices.Sorted(maps.Keys(s.packages)), func(p string) bool { return strings.HasSuffix(p, "_test") })
	if query == "" || strings.Contains(query, "...") {
		return "", nil, fmt.Errorf("name one package; the workspace has:%s", list(all, mostPackages))
	}

	// A full import path comes before the end of another, or "errors" could not be asked for.
	importPath, p, err := w.loadPackage(ctx, query)
	if err == nil || ctx.Err() != nil {
		return importPath, p, err
	}
	switch matches := slices.DeleteFunc(slices.Clone(all), func(p string) bool { return !strings.HasSuffix(p, "/"+query) }); len(matches) {
	case 0:
		return "", nil, fmt.Errorf("%w\nThe workspace has:%s", err, list(all, mostPackages))
	case 1:
		return matches[0], s.packages[matches[0]], nil
	default:
		return "", nil, fmt.Errorf("%q is ambiguous; use one of these paths:%s", query, list(matches, mostPackages))
	}
}

// loadPackage keeps nothing, so packages outside the workspace neither pile up nor go stale.
func (w *Workspace) loadPackage(ctx context.Context, query string) (string, *pkg, error) {
	problem := "it is not a single package"
	if !slices.Contains([]string{"all", "cmd", "std", "tool", "work"}, query) {
		s, err := w.load(ctx, query, false)
		if err != nil {
			return "", nil, err
		}
		for importPath, p := range s.packages {
			if len(p.declarations) > 0 || len(p.errors) == 0 {
				return importPath, p, nil
			}
			problem = p.errors[0]
		}
	}
	return "", nil, fmt.Errorf("cannot load package %q: %s", query, problem)
}
