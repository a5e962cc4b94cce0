package index_test

import (
	"context"
	"errors"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/gcfgen/gcfgen/examples/mcpserver/index"
)

func shop(t *testing.T) *index.Workspace {
	t.Helper()
	archive, err := txtar.ParseFile("../testdata/shop.txtar")
	must(t, err)
	files, err := txtar.FS(archive)
	must(t, err)
	dir := t.TempDir()
	must(t, os.CopyFS(dir, files))
	w, err := index.Open(dir)
	must(t, err)
	return w
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, w *index.Workspace, name, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(w.Dir(), name), []byte(text), 0o666))
}

// ask returns the rows of an answer, or the lines of its error.
func ask(t *testing.T, w *index.Workspace, query any) []string {
	t.Helper()
	var rows []string
	var err error
	add := func(format string, args ...any) {
		rows = append(rows, strings.ReplaceAll(fmt.Sprintf(format, args...), "example.com/shop/", ""))
	}
	switch q := query.(type) {
	case index.SymbolsQuery:
		var got *index.Symbols
		got, err = w.Symbols(t.Context(), q)
		if err == nil {
			for _, s := range got.Symbols {
				add("%s %s %s", s.Kind, s.Name, s.Signature)
			}
		}
	case index.ReferencesQuery:
		var got *index.References
		got, err = w.References(t.Context(), q)
		if err == nil {
			for _, r := range got.References {
				add("%s %s:%d %s", r.In, r.File, r.Line, r.Kind)
			}
		}
	case index.CallGraphQuery:
		var got *index.CallGraph
		got, err = w.CallGraph(t.Context(), q)
		if err == nil {
			_, err = got.MarshalGCF()
			for _, s := range got.Symbols {
				add("%d %s %s", s.Distance, s.Name, s.At)
			}
			for _, e := range got.Edges {
				add("%s %s %s", e.Source, e.Type, e.Target)
			}
		}
	}
	if err != nil {
		return []string{"error: " + err.Error()}
	}
	return rows
}

func want(t *testing.T, w *index.Workspace, query any, rows ...string) {
	t.Helper()
	if got := ask(t, w, query); !slices.Equal(got, rows) {
		t.Errorf("%+v:\n%s\nwant:\n%s", query, strings.Join(got, "\n"), strings.Join(rows, "\n"))
	}
}

func wantError(t *testing.T, w *index.Workspace, query any, parts ...string) {
	t.Helper()
	got := strings.Join(ask(t, w, query), "\n")
	for _, part := range parts {
		if !strings.HasPrefix(got, "error: ") || !strings.Contains(got, part) {
			t.Errorf("%+v:\n%s\nwant an error with %q", query, got, part)
		}
	}
}

func TestSymbols(t *testing.T) {
	t.Parallel()
	w := shop(t)
	for _, name := range []string{"example.com/shop/store", "store", "./store"} {
		want(t, w, index.SymbolsQuery{Package: name},
			"interface Store interface", "method Store.Get func(id int) Item", "type Item struct", "type Alike struct", "const Limit int = 10",
			"type Memory struct", "function New func() *Memory", "method Memory.Get func(id int) Item", "type Box struct", "method Box.Open func() T")
	}
	want(t, w, index.SymbolsQuery{Package: "store", Match: "ITEM.", Fields: true, Unexported: true}, "field Item.Name string", "field Item.price int")
	want(t, w, index.SymbolsQuery{Package: "unicode/utf8", Match: "RuneLen"}, "function RuneLen func(r rune) int")
	wantError(t, w, index.SymbolsQuery{Package: "./absent"}, `cannot load package "./absent"`, "example.com/shop/web")
	wantError(t, w, index.SymbolsQuery{Package: "./..."}, "name one package")
	wantError(t, w, index.SymbolsQuery{Package: "std"}, "not a single package")
}

func TestReferences(t *testing.T) {
	t.Parallel()
	w := shop(t)
	want(t, w, index.ReferencesQuery{Symbol: "store.New"},
		"store_test.shared store/outside_test.go:5 call", "store.New store/store.go:20 decl",
		"store.fixture store/store_test.go:3 call", "web.New web/web.go:9 call")
	want(t, w, index.ReferencesQuery{Symbol: "store.New", SkipTests: true, Under: "./store/"}, "store.New store/store.go:20 decl")
	want(t, w, index.ReferencesQuery{Symbol: "Item.Name"}, "store.Item store/store.go:9 decl", "web.Server.Title web/web.go:12 use")
	want(t, w, index.ReferencesQuery{Symbol: "(*Server).Title"}, "web.Server.Title web/web.go:11 decl", "web.Serve web/web.go:18 call")
	want(t, w, index.ReferencesQuery{Symbol: "Open"}, "store.Box.Open store/store.go:28 decl", "web.Serve web/web.go:18 call")
	want(t, w, index.ReferencesQuery{Symbol: "Store"}, "store.Store store/store.go:4 decl", "web._ web/web.go:5 use", "web.Server web/web.go:7 use")
	want(t, w, index.ReferencesQuery{Symbol: "Serve"},
		"web.init web/two words.go:3 call", "web.init#2 web/two words.go:5 use", "web.Serve web/web.go:15 decl")

	wantError(t, w, index.ReferencesQuery{Symbol: "New"}, "ambiguous", "example.com/shop/store.New (function)", "example.com/shop/web.New")
	wantError(t, w, index.ReferencesQuery{Symbol: "web.title"}, "neither declares nor uses", "web.Server.Title")
	wantError(t, w, index.ReferencesQuery{Symbol: " "}, "name a symbol")
	wantError(t, w, index.ReferencesQuery{Symbol: "store.New", Limit: 3}, "has 4 references", "web/web.go: 1")
	wantError(t, w, index.ReferencesQuery{Symbol: "store.New", Under: "wbe"}, `"wbe" is not a file or directory`)
}

func TestCallGraph(t *testing.T) {
	t.Parallel()
	w := shop(t)
	want(t, w, index.CallGraphQuery{Symbol: "Memory.Get"},
		"0 store.Memory.Get store.go:22", "1 store.Store.Get store.go:5", "1 store.clamp store.go:24", "2 web.Server.Title web.go:11",
		"store.Memory.Get implements store.Store.Get", "store.Memory.Get calls store.clamp", "web.Server.Title calls store.Store.Get")
	want(t, w, index.CallGraphQuery{Symbol: "Title", Direction: "callees"},
		"0 web.Server.Title web.go:11", "1 store.Store.Get store.go:5", "2 store.Memory.Get store.go:22",
		"web.Server.Title calls store.Store.Get", "store.Memory.Get implements store.Store.Get")
	want(t, w, index.CallGraphQuery{Symbol: "Serve", Direction: "callers"},
		"0 web.Serve web.go:15", "1 web.init two%20words.go:3", "web.init calls web.Serve")
	want(t, w, index.CallGraphQuery{Symbol: "Memory", Depth: 1},
		"0 store.Memory store.go:18", "1 store.Store store.go:4", "1 store.Memory.Get store.go:22", "1 store.New store.go:20",
		"store.Memory implements store.Store", "store.Memory.Get member_of store.Memory", "store.New references store.Memory")
	wantError(t, w, index.CallGraphQuery{Symbol: "Serve", Depth: 6}, "from 1 to 5")
	wantError(t, w, index.CallGraphQuery{Symbol: "Serve", Direction: "up"}, "callers, callees or both")
}

func TestEdits(t *testing.T) {
	t.Parallel()
	w := shop(t)
	open := index.ReferencesQuery{Symbol: "Open", Under: "web"}
	want(t, w, open, "web.Serve web/web.go:18 call")

	write(t, w, "web/new.go", "package web\n\nimport \"example.com/shop/store\"\n\nvar v string = store.Box[int]{}.Open()\n")
	wantError(t, w, open, "does not compile", "web/new.go:5:16: cannot use", "allow_errors")
	wantError(t, w, index.SymbolsQuery{Package: "example.com/shop/web"}, "web/new.go:5:16")
	want(t, w, index.ReferencesQuery{Symbol: "Open", Under: "web", AllowErrors: true}, "web.v web/new.go:5 call", "web.Serve web/web.go:18 call")
	want(t, w, index.ReferencesQuery{Symbol: "Lone"}, "lone.Lone lone/lone.go:3 decl")

	write(t, w, "web/new.go", "package web\n\nfunc (\n")
	wantError(t, w, index.ReferencesQuery{Symbol: "Missing"}, "neither declares", "web/new.go:3")

	must(t, os.Remove(filepath.Join(w.Dir(), "web/new.go")))
	write(t, w, "web/web_test.go", "package web\n\nvar _ = absent\n")
	wantError(t, w, open, "undefined: absent")
	open.SkipTests = true
	want(t, w, open, "web.Serve web/web.go:18 call")

	write(t, w, "lone/lone.go", "package lone\n\nimport _ \"example.com/shop/gone\"\n\nfunc Lone() {}\n")
	wantError(t, w, index.ReferencesQuery{Symbol: "Lone"}, "no required module provides package example.com/shop/gone")

	write(t, w, "go.mod", "modul x\n")
	wantError(t, w, open, "go.mod:1")
}

func TestCgo(t *testing.T) {
	t.Parallel()
	if !build.Default.CgoEnabled {
		t.Skip("this test needs cgo")
	}
	w := shop(t)
	write(t, w, "lone/c.go", "package lone\n\n// int one() { return 1; }\nimport \"C\"\n\nfunc One() int { Lone(); return int(C.one()) }\n")
	want(t, w, index.SymbolsQuery{Package: "example.com/shop/lone", Unexported: true}, "function Lone func()", "function One func() int")
	want(t, w, index.ReferencesQuery{Symbol: "Lone"}, "lone.One lone/c.go:6 call", "lone.Lone lone/lone.go:3 decl")
}

func TestGoWork(t *testing.T) {
	t.Parallel()
	w := shop(t)
	must(t, os.Remove(filepath.Join(w.Dir(), "go.mod")))
	write(t, w, "lone/go.mod", "module example.com/lone\n\ngo 1.26\n")
	write(t, w, "go.work", "go 1.26\n\nuse ./lone\n")
	want(t, w, index.ReferencesQuery{Symbol: "Lone"}, "lone.Lone lone/lone.go:3 decl")
}

func TestOpenAndCancel(t *testing.T) {
	t.Parallel()
	if _, err := index.Open(filepath.Join(t.TempDir(), "absent")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("Open of a missing directory: %v", err)
	}
	w := shop(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := w.References(ctx, index.ReferencesQuery{Symbol: "Lone"}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call: %v", err)
	}
	want(t, w, index.ReferencesQuery{Symbol: "Lone"}, "lone.Lone lone/lone.go:3 decl")
}
