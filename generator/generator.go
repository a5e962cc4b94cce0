// Package generator writes GCF codecs for the Go types that gcfgen directives
// select. It is the gcfgen command as a library.
//
// It reads source and never runs it. The same source gives the same bytes.
//
// # Reflection
//
// Generated code hands these values to reflection, and [Config.Strict] makes each a fault:
//
//   - An interface value, or a C type.
//   - A recursive type that the package cannot name, because it is unexported or internal.
//   - A struct with a member that the package cannot reach: one behind another package's unexported
//     embedded pointer, or hidden inside its unexported embedded struct.
//   - A struct with omitzero on an interface that has IsZero, or on a value that can be neither
//     compared nor tested field by field. That test takes up to 500 fields, nested ones included,
//     and none whose type differs between builds.
//   - Structs that the package cannot name, beyond the first 500 in one type that it can.
//   - A type of the package that is declared differently for different builds, or whose marshalers are.
//   - A graph with one of these among its parts.
//   - When decoding, a channel or function inside a type that has a marshaler but no unmarshaler.
//
// A wrapper such as struct{ time.Time } costs no more than a plain time, since its inherited JSON
// methods are not called. They are if the way to the time leads through a pointer, an alias, a struct
// that embeds a second type, or another package's unexported field, and under reflection in a
// generic type.
//
// # What Describe copies
//
// For each field that a type sends, in any package, it copies the doc comment or else the line
// comment, without directives such as nolint. It passes over the fields of a type with its own
// marshaler. Of a named string or number type it copies the exported constants from the package that
// declares it, and the unexported ones too if the type is unexported or has no others.
//
// Files of the package that only some builds have are passed over, so that the output is the same
// on every platform. If the source of another package cannot be read, that is a warning.
//
// # Files
//
// A type in a file that imports "C" goes to gcf_cgo_gen.go. The package may redeclare len, any, byte
// or comparable, since generated code has other spellings for those. An interrupted run may leave a
// temporary file such as .gcfgen-123, which the next run that writes removes.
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
