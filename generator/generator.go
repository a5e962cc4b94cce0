// Package generator writes GCF codecs for the Go types that gcfgen directives
// select. It is the gcfgen command as a library.
//
// It reads source and never runs it. The same source gives the same bytes.
package generator

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/gcfgen/gcfgen/generator/internal/emit"
	"github.com/gcfgen/gcfgen/generator/internal/load"
	"github.com/gcfgen/gcfgen/generator/internal/schema"
	"github.com/gcfgen/gcfgen/internal/genflag"
)

// Config says what to generate. The zero Config generates for the package in
// the current directory.
type Config struct {
	Dir      string   // where patterns start from, and what paths in messages are relative to
	Patterns []string // packages, as for go build
	Types    []string // types to select in a single package, besides those that its directives select
	Tags     []string // build tags
	Strict   bool     // refuse each field that would need reflection
	Compact  bool     // give the layout of gcf.Compact to the methods of Types, or without Types to those of every selected type
	Dense    bool     // the same for gcf.Dense
	Spec35   bool     // the same for gcf.Spec35
	Describe bool     // give gcf.Prompt the field comments and constants that those same types reach
	Check    bool     // change no file, and report each that would change as a fault
}

func (c *Config) layout() (layout genflag.Layout, _ error) {
	for l, asked := range map[genflag.Layout]bool{genflag.Compact: c.Compact, genflag.Dense: c.Dense, genflag.Spec35: c.Spec35} {
		if asked && layout != "" {
			return "", errors.New("the methods have one layout; set only one of Compact, Dense and Spec35")
		}
		if asked {
			layout = l
		}
	}
	return layout, nil
}

// Faults is the error for problems in the user's source. Each is a line of the
// form "file:line:col: Type.Field: problem; remedy".
type Faults []string

func (f Faults) Error() string { return strings.Join(f, "\n") }

// Generate brings the generated files of each package up to date. A package with
// a fault keeps its old files, and does not hold up the others. If the source is
// to blame, the error is a [Faults] that lists every problem.
//
// Under go generate, which it knows by $GOFILE, it does not remove a file that
// the go command has yet to open. It empties the file instead.
func Generate(ctx context.Context, cfg Config) (warnings []string, err error) {
	dir, err := filepath.Abs(cfg.Dir)
	if err != nil {
		return nil, err
	}
	layout, err := cfg.layout()
	if err != nil {
		return nil, err
	}
	pkgs, err := load.Load(ctx, dir, cfg.Patterns, genflag.Values{Types: cfg.Types, Tags: cfg.Tags, Strict: cfg.Strict, Layout: layout, Describe: cfg.Describe})
	if err != nil {
		return nil, err
	}
	var faults Faults
	idle := true
	for _, pkg := range pkgs {
		if failure := generate(pkg, cfg.Check); failure != nil {
			err = errors.Join(err, failure)
		}
		faults = append(faults, pkg.Diags.Faults(dir)...)
		if turn(pkg) <= 0 {
			warnings = append(warnings, pkg.Diags.Warnings(dir)...)
		}
		idle = idle && len(pkg.Units)+len(pkg.Outputs) == 0
	}
	switch {
	case len(faults) > 0 && err == nil:
		err = faults
	case len(faults) > 0:
		err = errors.Join(err, faults)
	case idle && len(warnings) == 0:
		warnings = []string{`warning: no type is selected; put "//go:generate go tool gcfgen" directly above one`}
	}
	return warnings, err
}

func generate(pkg *load.Package, check bool) error {
	if !check {
		if err := sweep(pkg); err != nil {
			return err
		}
	}
	files := map[string][]byte{}
	taken := emit.Names{}
	for _, u := range pkg.Units {
		src, err := emit.File(u, schema.Build(u), taken)
		if err != nil && !pkg.Diags.Failed() {
			return err
		}
		files[u.File] = src
	}
	if pkg.Diags.Failed() {
		return nil
	}
	return update(pkg, files, check)
}
