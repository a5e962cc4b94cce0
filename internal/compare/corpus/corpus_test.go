package corpus_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/generator"
	"github.com/gcfgen/gcfgen/internal/compare/corpus"
)

// refused lists the structs that can have no codec, each with a part of the generator's message.
// Both hold an untagged *http.Response, whose request has a func field: encoding/json fails on them
// too, whenever that request is set.
var refused = map[string]string{
	"AbuseRateLimitError": "http.Request.GetBody",
	"RateLimitError":      "http.Request.GetBody",
}

func TestRefusedStructsSayWhy(t *testing.T) {
	for name, reason := range refused {
		_, _, err := generate(t, "refused", corpus.GitHub, []string{name}, "")
		if err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v, want a fault at %s", name, err, reason)
		}
		t.Log(err)
	}
}

func TestGitHub(t *testing.T) {
	holdLaw(t, "github", corpus.GitHub, 1000, "")
}

func TestKubernetes(t *testing.T) {
	dir, err := corpus.ModuleDir(t.Context(), "k8s.io/api")
	if err != nil {
		t.Fatal(err)
	}
	documents := filepath.Join(dir, "testdata", "*", "core.v1.*.json")
	holdLaw(t, "kubernetes", corpus.Kubernetes, 200, documents)
	// The rest of those files hold types that every API group shares.
	holdLaw(t, "kubernetes-meta", "k8s.io/apimachinery/pkg/apis/meta/v1", 30, documents)
}

// holdLaw generates codecs for the structs of the package at path, and runs package law on them.
func holdLaw(t *testing.T, name, path string, atLeast int, documents string) {
	t.Helper()
	if testing.Short() {
		t.Skip("compiles the codecs of a large package")
	}
	structs, err := corpus.Structs(t.Context(), path)
	if err != nil || len(structs) < atLeast {
		t.Fatalf("found %d structs, want at least %d: %v", len(structs), atLeast, err)
	}
	structs = slices.DeleteFunc(structs, func(s string) bool { return refused[s] != "" })
	dir, warnings, err := generate(t, name, path, structs, documents)
	if err != nil {
		t.Fatal(err)
	}
	// The race detector would take minutes to compile this much code, and nothing here is concurrent.
	out, err := corpus.Go(t.Context(), dir, "test", "-race=false", "-vet=off", "-v", ".")
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%s: %d structs\n%s", path, len(structs), strings.Join(append(warnings, out), "\n"))
}

// generate writes a package with a sheet for each of structs, and runs the generator on it.
func generate(t *testing.T, name, path string, structs []string, documents string) (dir string, warnings []string, err error) {
	t.Helper()
	var sheets, subjects, prompts strings.Builder
	for _, s := range structs {
		fmt.Fprintf(&sheets, "\tSheet%s struct { One corpus.%[1]s; Rows []corpus.%[1]s }\n", s)
		fmt.Fprintf(&subjects, "\t\t%q: new(Sheet%[1]s),\n", s)
		fmt.Fprintf(&prompts, "\t\t%q: gcf.Prompt[corpus.%[1]s],\n", s)
	}
	dir, err = corpus.Package(t.Context(), name, map[string]string{
		"sheets.go":      fmt.Sprintf(sheetsFile, path, &sheets),
		"sheets_test.go": fmt.Sprintf(testFile, path, &subjects, documents, &prompts),
	})
	if err != nil {
		t.Fatal(err)
	}
	warnings, err = generator.Generate(t.Context(), generator.Config{Dir: dir})
	return dir, warnings, err
}

const sheetsFile = `package sheets

import corpus %q

//go:generate go tool gcfgen
type (
%s)
`

const testFile = `package sheets

import (
	"testing"

	corpus %q

	"github.com/gcfgen/gcfgen/internal/compare/corpus/law"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

var sheets = map[string]law.Sheet{
%s}

func TestLaw(t *testing.T) { law.Hold(t, sheets, %q) }

func TestPrompts(t *testing.T) {
	law.HoldPrompts(t, sheets, map[string]func(...gcf.Option) (string, error){
%s	})
}
`
