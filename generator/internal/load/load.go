// Package load finds the types that a package's directives select, and
// type-checks them.
//
// It asks go/packages where packages are and for the types of their imports,
// but parses and checks the user's package itself. So that package is never
// compiled: old output is left out, function bodies may be broken, cgo does not
// run, and files for other platforms can be read too.
package load

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"

	"github.com/gcfgen/gcfgen/generator/internal/diag"
	"github.com/gcfgen/gcfgen/internal/genflag"
)

// Package is a directory of Go files, tests included.
type Package struct {
	Dir        string
	Path       string
	Strict     bool
	Units      []*Unit          // one for each file to write
	Outputs    []string         // the files that an earlier run wrote, less those to leave alone
	Leftovers  []string         // the temporary files of runs that were interrupted
	Directives []token.Position // those that go generate runs by default, in order
	Diags      diag.List

	fset       *token.FileSet
	files      []*file
	extras     map[token.Pos]extras  // of the selected types, by where their names stand
	heirs      map[declaration]scope // of the package's own selected types
	neighbours map[string]*Package   // those that declare embedded types, by directory
	lag        func() string         // see the function of that name
}

// Load returns the packages that match the patterns. Faults in their source are
// in each Package's Diags.
func Load(ctx context.Context, dir string, patterns []string, opts genflag.Values) ([]*Package, error) {
	host := hostPlatform(opts.Tags)
	listed, err := packages.Load(host.config(ctx, dir, packages.NeedName|packages.NeedFiles|packages.NeedModule), patterns...)
	if err != nil {
		return nil, fmt.Errorf("listing packages: %w", err)
	}
	if len(listed) == 0 {
		return nil, fmt.Errorf("%s matches no packages; run gcfgen inside a module, on a directory of Go files", strings.Join(patterns, " "))
	}
	if len(listed) > 1 && len(opts.Types) > 0 {
		return nil, fmt.Errorf("-type needs one package, and %d match; put a directive in each instead", len(listed))
	}
	slices.SortFunc(listed, func(a, b *packages.Package) int { return cmp.Compare(a.ID, b.ID) })

	var all []*Package
	lagOnce := sync.OnceValue(func() string { return lag(ctx, dir) })
	for _, l := range listed {
		if l.Dir == "" && len(l.Errors) > 0 {
			return nil, fmt.Errorf("%s: %s", l.ID, l.Errors[0].Msg)
		}
		// Files have no import path, and without one the output would differ.
		if l.ID == "command-line-arguments" {
			return nil, fmt.Errorf("%s: gcfgen reads packages, not files; name the directory, or nothing for the current one", strings.Join(patterns, " "))
		}
		p := &Package{Dir: l.Dir, Path: cmp.Or(l.PkgPath, l.ID), fset: token.NewFileSet(), lag: lagOnce}
		if err := p.read(len(opts.Types) > 0); err != nil {
			return nil, err
		}
		p.plan(opts)
		if l.Module != nil && !l.Module.Main {
			if len(p.Units)+len(p.Outputs) > 0 {
				p.Diags.Faultf(token.Position{Filename: p.Dir}, "%s belongs to another module; run gcfgen there", p.Path)
			}
			p.Units, p.Leftovers = nil, nil
		}
		all = append(all, p)
	}
	return all, check(ctx, dir, all)
}
