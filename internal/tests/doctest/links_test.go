package doctest

import (
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestLinksResolve(t *testing.T) {
	faults, links := checkLinks(t, repository)
	for _, fault := range faults {
		t.Error(fault)
	}
	if links == 0 {
		t.Error("found no relative links")
	}
	t.Logf("checked %d links", links)
}

func TestBrokenLinksAreFound(t *testing.T) {
	faults, _ := checkLinks(t, fstest.MapFS{
		"docs/a.md": {Data: []byte("# `go.work`, and [more](../README.md)\n## Twice\n## Twice\n```sh\n# comment\n```\n[self](#twice)\n")},
		"README.md": {Data: []byte(strings.Join([]string{
			"[a](docs/a.md#gowork-and-more) [b](docs/a.md#twice-1) [c](docs/) [d](https://example.com/x) `F[T](x)`",
			"[file](docs/b.md)",
			"[anchor](docs/a.md#comment)",
			"[own](#twice)",
			"![outside](../chart.svg \"title\")",
			"[reference]: docs/c.md",
			`<img src="docs/chart.svg">`,
		}, "\n"))},
	})
	wantFaultsAt(t, faults, "README.md:2", "README.md:3", "README.md:4", "README.md:5", "README.md:6", "README.md:7")
}

var (
	codeSpan = regexp.MustCompile("``.*?``|`[^`]*`")
	link     = regexp.MustCompile(`(?:\]\(|^\[[^^\]][^\]]*\]: +|\b(?:src|href)=")([^\s)"]+)`)
	heading  = regexp.MustCompile(`^#{1,6} +(.*?) *$`)
	// GitHub makes an anchor from a heading's letters, digits, hyphens, underscores and spaces.
	notInAnchor = regexp.MustCompile(`\]\([^)]*\)|[^\pL\pN_ -]`)
)

func checkLinks(t *testing.T, root fs.FS) (faults []string, links int) {
	t.Helper()
	for _, p := range manual(t, root) {
		for i, line := range p.prose {
			for _, m := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(line, ""), -1) {
				target, err := url.Parse(m[1])
				if err == nil && target.IsAbs() {
					continue
				}
				links++
				if err == nil {
					err = resolve(t, root, p.path, target)
				}
				if err != nil {
					faults = append(faults, fmt.Sprintf("%s:%d: the link to %s is broken: %v", p.path, i+1, m[1], err))
				}
			}
		}
	}
	return faults, links
}

func resolve(t *testing.T, root fs.FS, from string, target *url.URL) error {
	t.Helper()
	file := from
	if target.Path != "" {
		file = path.Join(path.Dir(from), target.Path)
	}
	if _, err := fs.Stat(root, file); err != nil {
		return fmt.Errorf("the repository has no %s", file)
	}
	if target.Fragment != "" && path.Ext(file) == ".md" && !anchors(readPage(t, root, file))[target.Fragment] {
		return fmt.Errorf("%s has no such heading", file)
	}
	return nil
}

func anchors(p page) map[string]bool {
	found := map[string]bool{}
	for _, line := range p.prose {
		if m := heading.FindStringSubmatch(line); m != nil {
			stem := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-")
			anchor := stem
			for n := 1; found[anchor]; n++ {
				anchor = fmt.Sprintf("%s-%d", stem, n)
			}
			found[anchor] = true
		}
	}
	return found
}
