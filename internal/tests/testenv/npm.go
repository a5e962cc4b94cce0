package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// NPM requires Node, and the named package among those that internal/compare pins.
func NPM(tb testing.TB, name string) {
	tb.Helper()
	Node(tb)
	root, err := repositoryRoot()
	if err == nil {
		_, err = os.Stat(filepath.Join(root, "internal", "compare", "node_modules", name, "package.json"))
	}
	if err != nil {
		missing(tb, name+` (run "npm ci" in internal/compare)`, err)
	}
}
