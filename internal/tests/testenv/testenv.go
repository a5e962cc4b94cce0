// Package testenv gives tests what they need from outside the repository: the
// shared fixtures, Node, Redis, and a repeatable source of random values.
//
// A missing resource skips the test, so that a fresh clone passes. With CI=true
// it fails the test, so that a broken pipeline cannot pass by skipping.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Shared returns the path of elem in the directory "shared" that sits beside
// the repository's root.
func Shared(tb testing.TB, elem ...string) string {
	tb.Helper()
	root, err := repositoryRoot()
	if err != nil {
		missing(tb, "../shared", err)
	}
	path := filepath.Join(filepath.Dir(root), "shared", filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		missing(tb, "../shared", err)
	}
	return path
}

// Node returns the path of the node executable.
func Node(tb testing.TB) string {
	tb.Helper()
	path, err := exec.LookPath("node")
	if err != nil {
		missing(tb, "Node", err)
	}
	return path
}

func missing(tb testing.TB, what string, err error) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatalf("this test needs %s, and CI=true forbids skipping it: %v", what, err)
	}
	tb.Skipf("this test needs %s: %v", what, err)
}

// repositoryRoot looks for this package's directory and not for go.mod, which
// would stop at a nested module.
func repositoryRoot() (string, error) {
	start, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "internal", "tests", "testenv")); err == nil {
			return dir, nil
		}
	}
	return "", fmt.Errorf("%s is outside the repository", start)
}
