package gcf_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

const (
	pairTable  = "## [2]{id,name}\n1|a\n2|7b\n"
	pairsClean = "GCF profile=generic\n" + pairTable
	graphBody  = "## targets\n@0 fn a.F 0.90 lsp\n## related\n@1 type a.T 1.00 ast\n## edges [1]\n@1<@0 uses\n"
	graphClean = "GCF profile=graph tool=t\n" + graphBody
)

func indented(text, by string) string {
	return by + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+by) + "\n"
}

func checkLenient[T any](t *testing.T, clean string, cases map[string]string) {
	t.Helper()
	var want T
	if err := gcf.Unmarshal([]byte(clean), &want); err != nil {
		t.Fatal(err)
	}
	for input, wantRepairs := range cases {
		var got T
		repairs := []gcf.Repair{{Problem: "left over"}}
		err := gcf.Unmarshal([]byte(input), &got, gcf.Lenient(), gcf.ListRepairs(&repairs))
		if err != nil || !reflect.DeepEqual(got, want) || fmt.Sprint(repairs) != "["+wantRepairs+"]" {
			t.Errorf("%q\ngot %+v, %v\nrepairs %v\n   want [%s]", input, got, err, repairs, wantRepairs)
		}
		err = gcf.Unmarshal([]byte(input), &got, gcf.DisallowUnknownFields())
		if wantRepairs != "" && err == nil {
			t.Errorf("%q is read without the option too", input)
		}
	}
}

func TestLenientGeneric(t *testing.T) {
	const fenced = ": the payload is inside a Markdown fence"
	checkLenient[[]pair](t, pairsClean, map[string]string{
		pairsClean:                                  "",
		"\uFEFF" + pairsClean:                       "line 1: the input starts with a byte order mark",
		"\n \r\n" + pairsClean:                      "line 1: blank lines stand before the payload",
		pairTable:                                   "line 1: the header line is missing",
		"GCF\n" + pairTable:                         "line 1: the header has no profile",
		"GCF tool=t\n" + pairTable:                  "line 1: the header has no profile",
		indented(pairsClean, "    "):                "line 1: the payload is indented",
		indented(pairsClean, "\t"):                  "line 1: the payload is indented",
		" " + pairsClean:                            "line 1: the payload is indented",
		indented(pairTable, " "):                    "line 1: the header line is missing line 1: the payload is indented",
		"GCF is what you asked for:\n" + pairsClean: "line 1: other text stands before the payload",

		"GCF a=b profile=generic\n" + pairTable:                      "line 1: the header does not start with GCF profile=",
		"GCF profile=generic\n" + indented(pairTable, "  "):          "line 2: the payload is indented",
		"Sure:\n\n```gcf\n" + pairsClean + "```\n\nMore?":            "line 3" + fenced,
		"```go\nx := 1\n```\n~~~~\n" + pairsClean + "~~~~":           "line 4" + fenced,
		"1. See\n" + indented("```\n"+pairTable+"```", "   "):        "line 2" + fenced + " line 3: the header line is missing line 3: the payload is indented",
		strings.ReplaceAll("```\n"+pairsClean+"```\n", "\n", "\r\n"): "line 1" + fenced,
		strings.Replace(pairsClean, "id,name", "ID,Name", 1):         "",
	})
	checkLenient[[]pair](t, "GCF profile=generic\n## [2]{id,name}\n1|\"1.50\"\n2|\"1.50\"\n", map[string]string{
		"GCF profile=generic\n## [2]{id,name=1.50}\n1\n2\n": "line 2: 1.50 is a string without its quotes",
	})
}

func TestLenientGraph(t *testing.T) {
	checkLenient[graph.Payload](t, graphClean, map[string]string{
		"GCF tool=t\n" + graphBody:                                          "line 1: the header has no profile",
		"Here:\n```\n" + graphClean + "```\n":                               "line 2: the payload is inside a Markdown fence",
		indented(graphClean, "  "):                                          "line 1: the payload is indented",
		"GCF profile=graph tool=t\n" + indented(graphBody, "  "):            "line 2: the payload is indented",
		strings.NewReplacer("0.90", "0.9", "1.00", "1").Replace(graphClean): `line 3: the score "0.9" does not have two decimals line 5: the score "1" does not have two decimals`,
	})
	checkLenient[graph.Payload](t, "GCF profile=graph\n"+graphBody, map[string]string{graphBody: "line 1: the header line is missing"})
}

func TestLenientDoesNotGuess(t *testing.T) {
	for _, tt := range []struct {
		input string
		into  any
		want  string
	}{
		{"```\n" + pairsClean + "```\n```\n" + pairsClean + "```\n", new(any), "line 7, column 1: a second payload or fence follows the one at line 1"},
		{"Either\n" + pairsClean + "or\n" + pairsClean, new(any), "a second payload"},
		{"GCF tool=t\n", new(any), "missing_profile"},
		{"## Results\nNone.\n", new(any), "missing_header"},
		{"", new(any), "missing_header"},
		{pairsClean + "Hope this helps!\n", new(any), "line 5"},
		{"  a=1\nb=2\n", new(any), "invalid_indent"},
		{"id=1\nID=2\n", new(pair), "id is given twice"},
		{"Text\n\n  ```\n  ## [1]{name,id}\n  a|x\n  ```\n", new([]pair), `line 5, column 5: [0].id: cannot decode "x"`},
	} {
		if err := gcf.Unmarshal([]byte(tt.input), tt.into, gcf.Lenient()); !strings.Contains(fmt.Sprint(err), tt.want) {
			t.Errorf("%q: got %v, want %s", tt.input, err, tt.want)
		}
	}
}

func TestSalvage(t *testing.T) {
	const generic, head = "GCF profile=generic\n", "GCF profile=graph symbols=2 edges=1\n"
	const first = `{"qualifiedName":"a.F","kind":"function","score":0.9,"provenance":"lsp","distance":0}`
	for _, tt := range []struct {
		input, want      string
		declared, actual int
	}{
		{generic + "n=1\n## t [3]{a,b}\n1|x\n2|y", `{"n":1,"t":[{"a":1,"b":"x"}]}`, 3, 1},
		{generic + "## [2]{a,b}\n1|x\n2|y", `[{"a":1,"b":"x"}]`, 2, 1},
		{generic + "## [?]{a,b}\n1|x\n2|y\n", `[{"a":1,"b":"x"},{"a":2,"b":"y"}]`, -1, 2},
		{generic + "## [3]{a,o}\n@0 1|^\n.o {}\n    x=1\n", `[]`, 3, 0},
		{generic + "## [3]{a,o}\n@0 1|^\n.o {}\n    x=1\n@1 2", `[{"a":1,"o":{"x":1}}]`, 3, 1},
		{generic + "## [3]{a}\n@0 1\n.\"x>", `[]`, 3, 0},
		{generic + "## m [3:]{key,a}\nk|1\nl|\xe2\x82", `{"m":{"k":{"a":1}}}`, 3, 1},
		{generic + "## [3]{@k,g} group=g\ng=x [3]\n1\n2\n", `[{"k":1,"g":"x"},{"k":2,"g":"x"}]`, 3, 2},
		{generic + "a=1\nb=12", `{"a":1}`, 0, 0},
		{"GCF profile=gen", "", 0, 0},
		{"Here:\n```\n## [2]{a}\n1\n2\n", `[{"a":1},{"a":2}]`, 0, 0},
		{head + "## targets\n@0 fn a.F 0.90 lsp\n@1 fn a.G 0.80 ls", `"symbols":[` + first + `],"edges":[]`, 2, 1},
		{"GCF profile=graph\n## targets\n@0 fn a.F 0.90 lsp\n", `"symbols":[` + first + `]`, -1, 1},
	} {
		got, err := gcf.ToJSON([]byte(tt.input), gcf.Salvage(), gcf.Lenient())
		cause, _ := errors.AsType[*gcf.Error](err)
		if !errors.Is(err, gcf.ErrTruncated) || cause.Declared != tt.declared || cause.Actual != tt.actual ||
			!strings.Contains(string(got), tt.want) || tt.want == "" && got != nil {
			t.Errorf("%q\ngot %s, %v\nwant %s, counts %d and %d", tt.input, got, err, tt.want, tt.declared, tt.actual)
		}
	}
	if got, err := gcf.ToJSON([]byte(generic+"## [3]{a,b}\n1|x|extra\n2|"), gcf.Salvage()); got != nil || err == nil || errors.Is(err, gcf.ErrTruncated) {
		t.Errorf("a fault before the end gave %s, %v", got, err)
	}
	var flag struct{ OK bool }
	if err := gcf.Unmarshal([]byte(generic+"OK=tr"), &flag); !errors.Is(err, gcf.ErrTruncated) {
		t.Errorf("a truncation that only the type reveals gave %v", err)
	}
}
