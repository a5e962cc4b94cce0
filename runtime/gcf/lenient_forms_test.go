package gcf_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

var (
	// An example is a paragraph that starts with a header or a table.
	articleExample = regexp.MustCompile(`(?m)^(GCF \w+=|## \w* ?\[\d).*(\n.+)*`)
	articleJSON    = regexp.MustCompile(`(?ms)^\[$.*?^\]$`)
)

// An example is elided if it ends in an ellipsis, or is a header without the symbols that it counts.
// Those are reported as truncated, and the symbols that they have are salvaged.
func TestLenientReadsTheArticles(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(t, "background"), "*"))
	if err != nil {
		t.Fatal(err)
	}
	whole, elided := 0, 0
	for _, path := range paths {
		article, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, example := range articleExample.FindAllString(string(article), -1) {
			shown, dots := strings.CutSuffix(example, "\n...")
			if !dots && strings.Contains(example, "\n") {
				whole++
				// The article gives the same value as JSON.
				got, err := gcf.ToJSON([]byte(example), gcf.Lenient())
				if err := errors.Join(err, jsontest.Equal(got, articleJSON.Find(article))); err != nil {
					t.Errorf("%s\n%v", example, err)
				}
				continue
			}
			elided++
			var g graph.Payload
			err := gcf.Unmarshal([]byte(shown+"\n"), &g, gcf.Lenient(), gcf.Salvage())
			cause, _ := errors.AsType[*gcf.Error](err)
			switch {
			case strings.Contains(shown, "previously transmitted") && cause != nil && cause.Code == "unknown_reference":
			case !errors.Is(err, gcf.ErrTruncated) || g.Tool == "" || len(g.Symbols) != strings.Count(shown, "\n@") || cause.Actual != len(g.Symbols):
				t.Errorf("%s\ngot %v, %v", example, g, err)
			}
		}
	}
	if whole != 1 || elided != 5 {
		t.Errorf("found %d whole and %d elided examples, want 1 and 5", whole, elided)
	}
}

func TestLenientWrappings(t *testing.T) {
	const fenced = ": the payload is inside a Markdown fence"
	cases := func(clean string) map[string]string {
		return map[string]string{
			"\uFEFF" + clean:                                "line 1: the input starts with a byte order mark",
			"\n\n" + clean:                                  "line 1: blank lines stand before the payload",
			"Sure.\n\n" + clean:                             "line 1: other text stands before the payload",
			"Sure.\n```" + clean + "```\nMore?":             "line 2" + fenced,
			"```\n" + clean + "```\nGCF\nis it.":            "line 1" + fenced,
			"A\n```\n\n" + indented(clean, "\t") + "```\nB": "line 2" + fenced + " line 3: blank lines stand before the payload line 4: the payload is indented",

			strings.Replace(clean, "profile", "Profile", 1): "line 1: the header does not start with GCF profile=",
		}
	}
	checkLenient[[]pair](t, pairsClean, cases(pairsClean))
	checkLenient[graph.Payload](t, graphClean, cases(graphClean))
	checkLenient[any](t, "GCF profile=generic\n## a\n  b=1\n", map[string]string{"## a\n  b=1\n": "line 1: the header line is missing"})
	checkLenient[any](t, "GCF profile=generic\n=1\n", map[string]string{"```gcf\n=1\n```": "line 1" + fenced + " line 2: the header line is missing"})
}

func TestLenientRefusesToChoose(t *testing.T) {
	fence := "```\n" + pairsClean + "```\n"
	for input, want := range map[string]string{
		"Either\n" + pairsClean + "or\n" + fence:          "line 7, column 1: a second payload or fence follows the one at line 2",
		fence + "or\n" + pairsClean:                       "line 8, column 1: a second payload or fence follows the one at line 1",
		pairTable + fence:                                 "line 4, column 1: a second payload or fence follows the one at line 1",
		"```\n" + strings.TrimSpace(pairsClean) + "```\n": "close it on a line of its own",
		"GCF tool=t\n## targets\n":                        "missing_profile",
		"GCF tool=t\n## edges [0]\n":                      "missing_profile",
	} {
		repairs := []gcf.Repair{{Problem: "left over"}}
		got, err := gcf.ToJSON([]byte(input), gcf.Lenient(), gcf.ListRepairs(&repairs))
		if !strings.Contains(fmt.Sprint(err), want) || slices.Contains(repairs, gcf.Repair{Problem: "left over"}) {
			t.Errorf("%q: got %s, %v, %v; want %s", input, got, repairs, err, want)
		}
	}
}

func TestSavedFilesNameTheirFault(t *testing.T) {
	for _, tt := range []struct {
		read        entryPoint
		input, want string
	}{
		{viaToJSON, "GCF profile=generic\ra=1\rb=2\r", "line 1, column 20: a line ends in a carriage return"},
		{viaToJSON, "\xff\xfeG\x00C\x00F\x00", "UTF-16"},
		{viaFromJSON, "\xfe\xff\x001", "UTF-16"},
		{viaFromJSON, "\uFEFF{}", "byte order mark"},
		{viaRows, "Here:\n" + strings.Repeat("\n", 1<<16) + pairsClean, "gcf.Lenient"},
	} {
		if err := tt.read([]byte(tt.input)); !strings.Contains(fmt.Sprint(err), tt.want) {
			t.Errorf("%.40q: got %v, want %s", tt.input, err, tt.want)
		}
	}
}

func TestLenientGraphIntoATypeWithoutRoles(t *testing.T) {
	var v struct {
		Symbols []struct{ QualifiedName string }
	}
	err := gcf.Unmarshal([]byte("GCF profile=graph\n## targets\n@0 fn a.F 0.90 lsp\n"), &v, gcf.Lenient())
	if err != nil || len(v.Symbols) != 1 || v.Symbols[0].QualifiedName != "a.F" {
		t.Errorf("got %+v, %v", v, err)
	}
}
