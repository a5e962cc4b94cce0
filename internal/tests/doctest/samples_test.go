package doctest

import (
	"fmt"
	"go/build"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestSamplesAreCompiled(t *testing.T) {
	faults, samples := checkSamples(t, repository)
	for _, fault := range faults {
		t.Error(fault)
	}
	if samples == 0 {
		t.Error("found no go samples")
	}
	t.Logf("checked %d samples", samples)
}

func TestUncompiledSamplesAreFound(t *testing.T) {
	sample := func(code string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("# Title\n```go\n" + code + "\n```\n")}
	}
	faults, _ := checkSamples(t, fstest.MapFS{
		"a/a_test.go":     {Data: []byte("package a\n\nfunc f() {\n\tone()\n\ttwo()\n\tthree()\n}\n")},
		"a/ignored.go":    {Data: []byte("//go:build ignore\n\npackage a\n\nvar ignored int\n")},
		"a/testdata/b.go": {Data: []byte("package b\n\nvar data int\n")},
		"README.md":       sample("one()\r\n  two()"),
		"docs/data.md":    sample("var data int"),
		"docs/gap.md":     sample("one()\nthree()"),
		"docs/ignored.md": sample("var ignored int"),
		"docs/list.md":    {Data: []byte("- Item\n\n  ~~~go\n  four()\n  ~~~\n")},
		"docs/part.md":    sample("ree()"),
		"docs/quoted.md":  {Data: []byte("````md\n```go\nfour()\n```\n````\n")},
	})
	wantFaultsAt(t, faults, "docs/data.md:2", "docs/gap.md:2", "docs/ignored.md:2", "docs/list.md:3", "docs/part.md:2")
}

func checkSamples(t *testing.T, root fs.FS) (faults []string, samples int) {
	t.Helper()
	sources := compiledSources(t, root)
	for _, p := range manual(t, root) {
		for _, b := range p.blocks {
			if b.language != "go" && b.language != "golang" {
				continue
			}
			samples++
			excerpt := unindented(b.text)
			if !slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, excerpt) }) {
				faults = append(faults, fmt.Sprintf("%s:%d: no compiled Go file has this sample's lines; quote one, such as an Example function", p.path, b.line))
			}
		}
	}
	return faults, samples
}

// compiledSources returns, unindented, the files that go test ./... builds in any module.
func compiledSources(t *testing.T, root fs.FS) (sources []string) {
	t.Helper()
	platform := build.Default
	platform.JoinPath = path.Join
	platform.OpenFile = func(name string) (io.ReadCloser, error) { return root.Open(name) }
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && outsideBuilds(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || path.Ext(name) != ".go":
			return nil
		}
		built, err := platform.MatchFile(path.Dir(name), entry.Name())
		if built {
			sources = append(sources, unindented(readFile(t, root, name)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

func outsideBuilds(dir string) bool {
	return dir[0] == '.' || dir[0] == '_' || dir == "testdata" || dir == "vendor" || dir == "node_modules"
}

// unindented puts a line feed on both sides of each line, so that only whole lines can match.
func unindented(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString("\n" + strings.TrimSpace(line))
	}
	return b.String() + "\n"
}
