package load

import (
	"context"
	"go/build"
	"go/build/constraint"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/gcfgen/gcfgen/internal/genflag"
)

// platform is a way to build a package.
type platform struct {
	os, arch string
	tags     string // comma-separated, so that platforms are comparable
}

func hostPlatform(tags []string) platform {
	// Our -tags flag would override the one in GOFLAGS, so it must include it.
	for flag := range strings.FieldsSeq(os.Getenv("GOFLAGS")) {
		if value, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), "tags="); ok {
			tags = slices.Concat(tags, genflag.SplitList(value))
		}
	}
	if build.Default.CgoEnabled {
		tags = slices.Concat(tags, []string{"cgo"})
	}
	return platform{build.Default.GOOS, build.Default.GOARCH, strings.Join(tags, ",")}
}

func (p platform) config(ctx context.Context, dir string, mode packages.LoadMode) *packages.Config {
	cfg := &packages.Config{Context: ctx, Dir: dir, Mode: mode}
	// Whether imports can use cgo is for the go command to say.
	if tags := slices.DeleteFunc(genflag.SplitList(p.tags), func(tag string) bool { return tag == "cgo" }); len(tags) > 0 {
		cfg.BuildFlags = []string{"-tags=" + strings.Join(tags, ",")}
	}
	if p.os != build.Default.GOOS || p.arch != build.Default.GOARCH {
		cfg.Env = append(os.Environ(), "GOOS="+p.os, "GOARCH="+p.arch, "CGO_ENABLED=0")
	}
	return cfg
}

func (p platform) builds(when constraint.Expr) bool {
	return when == nil || p.matches("x.go", "//go:build "+when.String()+"\n\npackage x")
}

// matches asks go/build, which knows the names of all systems and which of them imply others.
func (p platform) matches(name, src string) bool {
	c := build.Default
	c.GOOS, c.GOARCH, c.BuildTags = p.os, p.arch, genflag.SplitList(p.tags)
	c.CgoEnabled = slices.Contains(c.BuildTags, "cgo")
	c.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(src)), nil }
	ok, err := c.MatchFile("", name)
	return ok && err == nil
}

func isArch(word string) bool { return types.SizesFor("gc", word) != nil }

func isOS(word string) bool {
	return !isArch(word) && !platform{}.matches("x_"+word+".go", "package x")
}

// maxFreeTags bounds the search in satisfying, which tries every subset.
const maxFreeTags = 10

// satisfying returns a platform near p that builds files with the constraint.
func (p platform) satisfying(when constraint.Expr) (platform, bool) {
	if p.builds(when) {
		return p, true
	}
	systems, arches := []string{p.os}, []string{p.arch}
	var free []string
	for _, tag := range tagsOf(when) {
		switch {
		case isOS(tag):
			systems = append(systems, tag)
		case isArch(tag):
			arches = append(arches, tag)
		case tag != "unix" && tag != "gc" && tag != "gccgo" && !strings.HasPrefix(tag, "go1.") && len(free) < maxFreeTags:
			free = append(free, tag)
		}
	}
	fixed := slices.DeleteFunc(genflag.SplitList(p.tags), func(tag string) bool { return slices.Contains(free, tag) })
	for _, system := range append(systems, "linux", "windows", "darwin", "js") {
		for _, arch := range append(arches, "amd64", "arm64", "386", "wasm", "ppc64") {
			for subset := range 1 << len(free) {
				tags := slices.Clone(fixed)
				for i, tag := range free {
					if subset>>i&1 == 1 {
						tags = append(tags, tag)
					}
				}
				if q := (platform{system, arch, strings.Join(tags, ",")}); q.exists() && q.builds(when) {
					return q, true
				}
			}
		}
	}
	return p, false
}

// exists rules out the pairs of system and architecture that satisfying might
// try and Go does not support.
func (p platform) exists() bool {
	switch p.os {
	case "linux":
		return p.arch != "wasm"
	case "js", "wasip1":
		return p.arch == "wasm"
	case "aix":
		return p.arch == "ppc64"
	case "darwin", "ios":
		return p.arch == "amd64" || p.arch == "arm64"
	case "solaris", "illumos", "dragonfly":
		return p.arch == "amd64"
	case "plan9":
		return p.arch == "amd64" || p.arch == "386" || p.arch == "arm"
	}
	return p.arch != "wasm"
}
