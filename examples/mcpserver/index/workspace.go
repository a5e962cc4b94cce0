// Package index answers questions about the Go packages below a directory: what they declare, where
// a symbol is used, and what calls what. It knows nothing of MCP.
package index

import (
	"context"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

//go:generate go tool gcfgen -type=Symbols,References,CallGraph

// A Workspace is the packages below one directory. It keeps one index of them, which it rebuilds
// when a source file has changed. It is safe for concurrent use.
type Workspace struct {
	dir string

	turn    chan struct{} // a lock that a cancelled call can stop waiting for
	stamp   uint64
	current *snapshot
}

// Open returns the workspace in dir, which must be in a module or hold a go.work file. It loads
// nothing before the first question.
func Open(dir string) (*Workspace, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	w := &Workspace{dir: dir, turn: make(chan struct{}, 1)}
	if len(w.moduleFiles()) == 0 {
		return nil, fmt.Errorf("%s is not in a Go module: there is no go.mod or go.work in it or above it", dir)
	}
	return w, nil
}

// Dir returns the absolute path that the file names in answers are relative to.
func (w *Workspace) Dir() string { return w.dir }

func (w *Workspace) snapshot(ctx context.Context) (*snapshot, error) {
	select {
	case w.turn <- struct{}{}:
		defer func() { <-w.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Stamped before loading, so that an edit made meanwhile is seen by the next call.
	stamp := w.stampFiles()
	if w.current != nil && stamp == w.stamp {
		return w.current, nil
	}
	pattern := "./..."
	if _, err := os.Stat(filepath.Join(w.dir, "go.work")); err == nil {
		pattern = "work"
	}
	w.current = nil
	s, err := w.load(ctx, pattern, true)
	if err != nil {
		return nil, err
	}
	// What mends a missing dependency need not touch a file here, so that failure is not kept.
	if !s.unresolved {
		w.stamp, w.current = stamp, s
	}
	return s, nil
}

func (w *Workspace) load(ctx context.Context, pattern string, tests bool) (*snapshot, error) {
	b := newBuilder(w.dir)
	loaded, err := packages.Load(&packages.Config{
		Context:   ctx,
		Dir:       w.dir,
		Tests:     tests,
		Mode:      packages.LoadSyntax | packages.NeedForTest,
		Fset:      b.fset,
		ParseFile: b.parse,
	}, "pattern="+pattern)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", pattern, err)
	}
	if len(loaded) == 0 {
		return nil, fmt.Errorf("no Go package matches %s in %s; check that \"go list %[1]s\" works there", pattern, w.dir)
	}
	return b.build(loaded), nil
}

var moduleFileNames = []string{"go.mod", "go.sum", "go.work"}

// moduleFiles returns those in the workspace's directory and above it.
func (w *Workspace) moduleFiles() []string {
	var found []string
	for dir, below := w.dir, ""; dir != below; dir, below = filepath.Dir(dir), dir {
		for _, name := range moduleFileNames {
			if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
				found = append(found, filepath.Join(dir, name))
			}
		}
	}
	return found
}

// stampFiles hashes the name, size and time of each source file. What cannot be read is left for
// the go command to report.
func (w *Workspace) stampFiles() uint64 {
	hash := fnv.New64a()
	stamp := func(path string) {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(hash, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	for _, path := range w.moduleFiles() {
		stamp(path)
	}
	_ = filepath.WalkDir(w.dir, func(path string, entry fs.DirEntry, _ error) error {
		switch name := filepath.Base(path); {
		case path == w.dir:
		case entry.IsDir() && (name[0] == '.' || name[0] == '_' || name == "testdata"):
			return fs.SkipDir // as the go command does
		case strings.HasSuffix(name, ".go") || slices.Contains(moduleFileNames, name):
			stamp(path)
		}
		return nil
	})
	return hash.Sum64()
}
