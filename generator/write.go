package generator

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gcfgen/gcfgen/generator/internal/load"
	"github.com/gcfgen/gcfgen/generator/internal/schema"
	"github.com/gcfgen/gcfgen/internal/atomicfile"
)

// update makes the package's generated files exactly those given, or with check
// reports how they differ.
func update(pkg *load.Package, files map[string][]byte, check bool) error {
	for _, u := range pkg.Units {
		path, src := filepath.Join(pkg.Dir, u.File), files[u.File]
		old, err := os.ReadFile(path)
		state := "the file is out of date"
		switch {
		case errors.Is(err, fs.ErrNotExist):
			state = "the file is missing"
		case err != nil:
			return err
		case sameText(old, src):
			continue
		case otherLayouts(old) > otherLayouts(src):
			state = "the file has a layout that this run does not ask for (to keep it, put -dense or -spec in the directive)"
		case bytes.Count(old, describeMethod) > bytes.Count(src, describeMethod):
			state = "the file has descriptions that this run does not ask for (to keep them, put -describe in the directive)"
		}
		if check {
			stale(pkg, path, state)
		} else if err := replace(path, src); err != nil {
			return fmt.Errorf("writing %s: %w", path, err)
		}
	}
	for _, name := range pkg.Outputs {
		if files[name] == nil {
			if err := retire(pkg, name, check); err != nil {
				return err
			}
		}
	}
	return nil
}

// otherLayouts counts the methods in a generated file that do not write the default layout.
func otherLayouts(src []byte) int {
	return bytes.Count(src, []byte(".Dense)")) + bytes.Count(src, []byte(".Spec35)"))
}

// describeMethod stands once for each type that was selected with -describe.
var describeMethod = []byte(") " + schema.DescribeMethod + "()")

// placeholder is in no build, so the next go generate does not list it.
const placeholder = load.Header + `

//go:build ignore

// No selected type needs this file. Delete it, or the next run of gcfgen will.
package ignore
`

// retire removes a file that is no longer needed. But go generate lists its files
// before it runs any directive, and fails if one has gone by its turn; such a file
// becomes a placeholder, for a later run to remove.
func retire(pkg *load.Package, name string, check bool) error {
	path := filepath.Join(pkg.Dir, name)
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	emptied := sameText(old, []byte(placeholder))
	switch {
	case check:
		if !emptied {
			stale(pkg, path, "no selected type needs this file")
		}
		return nil
	case startingFile() == "", turn(pkg) == 0 && (emptied || load.GeneratesBefore(name, startingFile())):
		return os.Remove(path)
	case emptied:
		// An earlier directive of this same go generate may have emptied it.
		return nil
	}
	pkg.Diags.Warnf(token.Position{Filename: path}, "no selected type needs this file, so it is now empty; delete it, or the next run will")
	return replace(path, []byte(placeholder))
}

func stale(pkg *load.Package, path, state string) {
	pkg.Diags.Faultf(token.Position{Filename: path}, "%s; run gcfgen without -check", state)
}

// sameText allows for Git's conversion of line ends, which makes nothing stale.
func sameText(onDisk, want []byte) bool {
	return bytes.Equal(bytes.ReplaceAll(onDisk, []byte("\r\n"), []byte("\n")), want)
}

func replace(path string, src []byte) error {
	err := atomicfile.Write(context.Background(), path, load.TempPrefix, src)
	if _, renaming := errors.AsType[*os.LinkError](err); renaming && errors.Is(err, fs.ErrNotExist) {
		// A run beside this one took the file for a leftover. Each sweeps only once.
		return replace(path, src)
	}
	return err
}

// sweep removes what interrupted runs have left.
func sweep(pkg *load.Package) error {
	for _, name := range pkg.Leftovers {
		err := os.Remove(filepath.Join(pkg.Dir, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
