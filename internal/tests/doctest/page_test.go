package doctest

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var repository = os.DirFS("../../..")

// page is a Markdown file, with its code apart from its prose.
type page struct {
	path   string
	prose  []string // a line for each of the file's; those of a fenced block are empty
	blocks []block
}

type block struct {
	line     int // of the opening fence
	language string
	text     string
}

// A fence may stand inside a list item or a quotation.
var fence = regexp.MustCompile("^[ \t>]*(`{3,}|~{3,})\\s*([^`\\s]*)[^`]*$")

func readPage(t *testing.T, root fs.FS, path string) page {
	t.Helper()
	p := page{path: path}
	opening := ""
	for line := range strings.Lines(readFile(t, root, path)) {
		prose := ""
		switch m := fence.FindStringSubmatch(line); {
		case opening == "" && m == nil:
			prose = strings.TrimRight(line, "\r\n")
		case opening == "":
			opening = m[1]
			p.blocks = append(p.blocks, block{line: len(p.prose) + 1, language: strings.ToLower(m[2])})
		case m != nil && m[2] == "" && strings.HasPrefix(m[1], opening):
			opening = ""
		default:
			p.blocks[len(p.blocks)-1].text += line
		}
		p.prose = append(p.prose, prose)
	}
	if opening != "" {
		t.Errorf("%s:%d: the block is never closed", path, p.blocks[len(p.blocks)-1].line)
	}
	return p
}

// manual returns the pages to check.
func manual(t *testing.T, root fs.FS) []page {
	t.Helper()
	top, err := fs.Glob(root, "*.md")
	if err != nil {
		t.Fatal(err)
	}
	docs, err := fs.Glob(root, "docs/*.md")
	if err != nil || len(docs) == 0 {
		t.Fatalf("found no pages under docs (%v)", err)
	}
	var pages []page
	for _, path := range append(top, docs...) {
		pages = append(pages, readPage(t, root, path))
	}
	return pages
}

func readFile(t *testing.T, root fs.FS, path string) string {
	t.Helper()
	data, err := fs.ReadFile(root, path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// wantFaultsAt checks the "path:line" that each fault starts with.
func wantFaultsAt(t *testing.T, faults []string, want ...string) {
	t.Helper()
	if !slices.EqualFunc(faults, want, func(fault, at string) bool { return strings.HasPrefix(fault, at+": ") }) {
		t.Errorf("got\n%s\nwant faults at %v", strings.Join(faults, "\n"), want)
	}
}
