// Package corpus finds the JSON-tagged structs of large third-party packages,
// and makes room for code about them that is generated and never committed.
//
// Its test generates a codec for each struct and holds it to the law. For the
// number of types and the list of exceptions, run:
//
//	go test -v ./corpus
package corpus

import (
	"bytes"
	"context"
	"fmt"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"

	"golang.org/x/tools/go/packages"
)

// The import paths of the corpora. go.mod has their versions.
const (
	GitHub     = "github.com/google/go-github/v93/github"
	Kubernetes = "k8s.io/api/core/v1"
)

// Structs returns the sorted names of the exported structs of a package that have a json tag.
func Structs(ctx context.Context, path string) ([]string, error) {
	pkgs, err := packages.Load(&packages.Config{Context: ctx, Mode: packages.NeedTypes}, path)
	if err != nil {
		return nil, err
	}
	if len(pkgs[0].Errors) > 0 {
		return nil, pkgs[0].Errors[0]
	}
	var names []string
	scope := pkgs[0].Types.Scope()
	for _, name := range scope.Names() {
		if obj, ok := scope.Lookup(name).(*types.TypeName); ok && obj.Exported() && tagged(obj.Type()) {
			names = append(names, name)
		}
	}
	return names, nil
}

func tagged(t types.Type) bool {
	st, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && i < st.NumFields(); i++ {
		if _, found := reflect.StructTag(st.Tag(i)).Lookup("json"); found {
			return true
		}
	}
	return false
}

// Package writes files into a package of this module that git and "./..." both
// ignore, and returns its directory. That is the same for the same name, so
// the build cache serves later runs.
func Package(ctx context.Context, name string, files map[string]string) (string, error) {
	root, err := ModuleDir(ctx, "github.com/gcfgen/gcfgen/internal/compare")
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, "corpus", "_work", name)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	for file, source := range files {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(source), 0o666); err != nil {
			return "", err
		}
	}
	return dir, nil
}

// ModuleDir returns the directory of this module or of one that it requires.
func ModuleDir(ctx context.Context, module string) (string, error) {
	return Go(ctx, "", "list", "-m", "-f", "{{.Dir}}", module)
}

// Go runs the go command in dir and returns its output. An error includes all that it printed.
func Go(ctx context.Context, dir string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s%s", args[0], err, out, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}
