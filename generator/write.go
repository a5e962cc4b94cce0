package generator

import (
	"bytes"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gcfgen/gcfgen/generator/internal/load"
)

// update makes the package's generated files exactly those given, or with Check
// reports how they differ.
func update(pkg *load.Package, files map[string][]byte, cfg *Config) error {
	apply := func(path, state string, change func() error) error {
		if cfg.Check {
			pkg.Diags.Faultf(token.Position{Filename: path}, "%s; run gcfgen without -check", state)
			return nil
		}
		return change()
	}
	for _, u := range pkg.Units {
		path, src := filepath.Join(pkg.Dir, u.File), files[u.File]
		old, err := os.ReadFile(path)
		state := "the file is out of date"
		switch {
		case errors.Is(err, fs.ErrNotExist):
			state = "the file is missing"
		case err != nil:
			return err
		case bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), src):
			// Git may have converted the line ends, which makes nothing stale.
			continue
		}
		if err := apply(path, state, func() error { return replace(path, src) }); err != nil {
			return fmt.Errorf("writing %s: %w", path, err)
		}
	}
	for _, name := range pkg.Outputs {
		if files[name] != nil {
			continue
		}
		path := filepath.Join(pkg.Dir, name)
		if err := apply(path, "no selected type needs this file", func() error { return os.Remove(path) }); err != nil {
			return err
		}
		// go generate lists a package's files before it runs any directive.
		if cfg.GoFile != "" && !cfg.Check {
			pkg.Diags.Warnf(token.Position{Filename: path}, "removed, since no selected type needs it; if go generate now fails to open it, run go generate again")
		}
	}
	return nil
}

// replace writes a file so that a reader, or a crash, sees all of the old one or all of the new.
func replace(path string, src []byte) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	// The go command ignores a name that starts with a dot.
	tmp, err := os.CreateTemp(filepath.Dir(path), ".gcfgen-*")
	if err != nil {
		return err
	}
	_, err = tmp.Write(src)
	if err = errors.Join(err, tmp.Chmod(mode), tmp.Sync(), tmp.Close()); err == nil {
		err = os.Rename(tmp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(tmp.Name()))
	}
	return nil
}
