// Package optiontest holds docs/options.md true, by running every call with and without every option.
package optiontest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

const root = "../../../.."

var repairs []gcf.Repair

// options gives each option a value that is hard to miss. It comes last, after any that it needs.
var options = map[string][]gcf.Option{
	"gcf.Spec35":                {gcf.Spec35()},
	"gcf.NoFlatten":             {gcf.NoFlatten()},
	"gcf.Canonical":             {gcf.Compact(), gcf.Canonical()},
	"gcf.Compact":               {gcf.Canonical(), gcf.Compact()},
	"gcf.Dense":                 {gcf.Dense()},
	"gcf.References":            {gcf.References()},
	"gcf.Fields":                {gcf.Fields("id")},
	"gcf.Without":               {gcf.Without("**.a", "site")},
	"gcf.DropEmpty":             {gcf.DropEmpty()},
	"gcf.Budget":                {gcf.Budget(1, nil)},
	"gcf.Offset":                {gcf.Offset(1)},
	"gcf.GroupBy":               {gcf.GroupBy("team")},
	"gcf.DisallowUnknownFields": {gcf.DisallowUnknownFields()},
	"gcf.Lenient":               {gcf.Lenient()},
	"gcf.AllowWrongCounts":      {gcf.Lenient(), gcf.AllowWrongCounts()},
	"gcf.ListRepairs":           {gcf.Lenient(), gcf.ListRepairs(&repairs)},
	"gcf.RequireComplete":       {gcf.RequireComplete()},
	"gcf.AllowCut":              {gcf.AllowCut()},
	"gcf.Salvage":               {gcf.Salvage()},
	"gcf.MaxInputSize":          {gcf.MaxInputSize(1)},
	"gcf.MaxLineLength":         {gcf.MaxLineLength(1)},
	"gcf.MaxDepth":              {gcf.MaxDepth(1)},
	"gcf.MaxColumns":            {gcf.MaxColumns(1)},
	"gcf.MaxOutputSize":         {gcf.MaxOutputSize(1)},
	"graph.DropDanglingEdges":   {graph.DropDanglingEdges()},
	"graph.MergeDuplicates":     {graph.MergeDuplicates()},
	"graph.LabeledCounts":       {graph.LabeledCounts()},
	"graph.NoRedeclare":         {graph.NoRedeclare()},
	"graph.MaxSessionSymbols":   {graph.MaxSessionSymbols(1)},
	"graph.MaxIdle":             {graph.MaxIdle(-1)},
	"graph.MaxLifetime":         {graph.MaxLifetime(-1)},
	"delta.Key":                 {delta.Key("team")},
	"delta.NoSizeGuard":         {delta.NoSizeGuard()},
	"delta.ReanchorEvery":       {delta.ReanchorEvery(1)},
	"delta.ReanchorBySize":      {delta.ReanchorBySize()},
	"delta.MaxStoreBytes":       {delta.MaxStoreBytes(1)},
	"delta.MaxStoreAge":         {delta.MaxStoreAge(-1)},
	"delta.UseStore":            {delta.UseStore(delta.NewMemoryStore(delta.MaxStoreBytes(1)), nil)},
}

// transcript returns all that a call shows under the options.
func transcript(run call, opts []gcf.Option) string {
	var b strings.Builder
	repairs = nil
	run(func(results ...any) {
		for _, result := range results {
			if p, ok := result.(*any); ok {
				result = *p
			}
			if data, ok := result.([]byte); ok {
				result = string(data)
			}
			fmt.Fprintln(&b, result, repairs)
		}
	}, opts)
	return b.String()
}

// documented returns the calls that the page lists for each option.
func documented(t *testing.T) map[string][]string {
	page, err := os.ReadFile(root + "/docs/options.md")
	if err != nil {
		t.Fatal(err)
	}
	heeded := make(map[string][]string)
	for _, cells := range regexp.MustCompile("(?m)^\\| `(\\w+\\.\\w+)\\(.*\\| (.*) \\|\r?$").FindAllStringSubmatch(string(page), -1) {
		heeded[cells[1]] = slices.Sorted(strings.SplitSeq(cells[2], ", "))
	}
	return heeded
}

func TestEachCallHeedsTheDocumentedOptions(t *testing.T) {
	for name, want := range documented(t) {
		opts, ok := options[name]
		if !ok {
			t.Errorf("%s is in docs/options.md, but this test has no value for it", name)
			continue
		}
		var got []string
		for _, call := range slices.Sorted(maps.Keys(calls)) {
			if transcript(calls[call], opts) != transcript(calls[call], opts[:len(opts)-1]) {
				got = append(got, call)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s changes %v, but docs/options.md says %v", name, got, want)
		}
	}
}

func TestEveryExportedOptionIsDocumented(t *testing.T) {
	sources, err := filepath.Glob(root + "/runtime/*/*.go")
	if err != nil {
		t.Fatal(err)
	}
	heeded := documented(t)
	for _, source := range sources {
		file, err := parser.ParseFile(token.NewFileSet(), source, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			f, ok := decl.(*ast.FuncDecl)
			if !ok || !f.Name.IsExported() || f.Type.Results == nil {
				continue
			}
			result, name := types.ExprString(f.Type.Results.List[0].Type), file.Name.Name+"."+f.Name.Name
			if result != "gcf.Option" && file.Name.Name+"."+result != "gcf.Option" {
				continue
			}
			if heeded[name] == nil {
				t.Errorf("%s is missing from docs/options.md", name)
			}
			delete(heeded, name)
		}
	}
	for name := range heeded {
		t.Errorf("%s is in docs/options.md, but is not an exported option", name)
	}
}
