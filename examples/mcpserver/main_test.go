package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/tools/txtar"

	"github.com/gcfgen/gcfgen/examples/mcpserver/index"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// TestMain doubles as the server on stdio.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "-dir" {
		main()
		return
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shop returns a module in which Lone has enough callers for a delta to pay.
func shop(t *testing.T) *index.Workspace {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/shop.txtar")
	must(t, err)
	// Without tests it loads faster.
	archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return strings.HasSuffix(f.Name, "_test.go") })
	callers := "package lone\n"
	for i := range 40 {
		callers += fmt.Sprintf("func caller%d() { Lone() }\n", i)
	}
	archive.Files = append(archive.Files, txtar.File{Name: "lone/callers.go", Data: []byte(callers)})
	files, err := txtar.FS(archive)
	must(t, err)
	dir := t.TempDir()
	must(t, os.CopyFS(dir, files))
	w, err := index.Open(dir)
	must(t, err)
	return w
}

type client struct {
	t *testing.T
	*mcp.ClientSession
}

func connect(t *testing.T, transport mcp.Transport) client {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	must(t, err)
	t.Cleanup(func() { must(t, session.Close()) })
	return client{t, session}
}

func overStdio(t *testing.T, format string, args ...string) client {
	cmd := exec.Command(os.Args[0], args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "MCPSERVER_FORMAT="+format), os.Stderr
	return connect(t, &mcp.CommandTransport{Command: cmd})
}

type arguments = map[string]any

func (c client) call(tool string, args arguments) (text []byte, isError bool) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	must(c.t, err)
	if len(result.Content) != 1 || result.StructuredContent != nil {
		c.t.Fatalf("%s: want one text block alone, got %+v", tool, result)
	}
	return []byte(result.Content[0].(*mcp.TextContent).Text), result.IsError
}

// answer fails unless the answer holds want.
func (c client) answer(tool string, args arguments, want string) []byte {
	c.t.Helper()
	text, isError := c.call(tool, args)
	if isError || !strings.Contains(string(text), want) {
		c.t.Fatalf("%s %v: want %q in:\n%s", tool, args, want, text)
	}
	return text
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestStdio(t *testing.T) {
	t.Parallel()
	w := shop(t)
	converse(t, w, overStdio(t, "", "-dir", w.Dir()))
}

func TestHTTP(t *testing.T) {
	t.Setenv("MCPSERVER_FORMAT", "")
	w := shop(t)
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context())) // the clients close first
	log, logWriter := io.Pipe()
	done := make(chan error, 1)
	go func() {
		err := run(ctx, []string{"-dir", w.Dir(), "-http", "127.0.0.1:0"}, logWriter)
		logWriter.CloseWithError(err)
		done <- err
	}()
	t.Cleanup(func() { stop(); must(t, <-done) })
	line, err := bufio.NewReader(log).ReadString('\n')
	must(t, err)
	endpoint := strings.Fields(line)[2]

	first := connect(t, &mcp.StreamableClientTransport{Endpoint: endpoint})
	second := connect(t, &mcp.StreamableClientTransport{Endpoint: endpoint})
	root := converse(t, w, first)
	second.answer("find_references", arguments{"symbol": "Lone", "pack_root": root}, "## references [42]")
	second.answer("symbol_context", arguments{"symbol": "Title"}, "web.Server.Title")
}

// converse checks each tool against the index itself, and returns the pack root from before its edit.
func converse(t *testing.T, w *index.Workspace, c client) string {
	t.Helper()
	if got := c.InitializeResult().Instructions; !strings.Contains(got, "GCF") || !strings.Contains(got, w.Dir()) {
		t.Errorf("instructions: %q", got)
	}
	var symbols index.Symbols
	must(t, symbols.UnmarshalGCF(c.answer("list_symbols", arguments{"package": "example.com/shop/store"}, "## symbols [10]")))
	wantSymbols, err := w.Symbols(t.Context(), index.SymbolsQuery{Package: "example.com/shop/store"})
	must(t, err)
	equal(t, &symbols, wantSymbols)

	wantGraph, err := w.CallGraph(t.Context(), index.CallGraphQuery{Symbol: "Title"})
	must(t, err)
	receiver, token := graph.NewReceiver(), ""
	for _, step := range []struct {
		fresh bool
		want  string
	}{{false, "web.Server.Title"}, {false, "@0  # previously transmitted"}, {true, "web.Server.Title"}} {
		var got index.CallGraph
		if step.fresh {
			token = ""
		}
		text := c.answer("symbol_context", arguments{"symbol": "Title", "seen_token": token}, step.want)
		must(t, receiver.Unmarshal(text, &got))
		header, _ := gcf.Inspect(text)
		token = header.SeenToken
		equal(t, &got, wantGraph)
	}
	var cut index.CallGraph
	must(t, receiver.Unmarshal(c.answer("symbol_context", arguments{"symbol": "Lone", "budget": 200}, "budget=200"), &cut))
	if n := len(cut.Symbols); n < 2 || n > 20 {
		t.Errorf("%d of 41 symbols in 200 tokens", n)
	}

	consumer := delta.NewConsumer[index.References]()
	references := func(want string) index.References {
		t.Helper()
		got, err := consumer.Apply(c.answer("find_references", arguments{"symbol": "Lone", "pack_root": consumer.Root()}, want))
		must(t, err)
		slices.SortStableFunc(got.References, func(a, b index.Reference) int { return strings.Compare(a.File, b.File) })
		return got
	}
	references("## references [41]")
	references("unchanged=true")
	before := consumer.Root()
	must(t, os.WriteFile(filepath.Join(w.Dir(), "lone/lone.go"), []byte("package lone\n\n// Lone has moved.\nfunc Lone() {}\n\nvar f = Lone\n"), 0o666))
	edited := references("## changed [1]{@in,file,line,kind,code}\nlone.Lone|lone/lone.go|4|decl|")
	wantReferences, err := w.References(t.Context(), index.ReferencesQuery{Symbol: "Lone"})
	must(t, err)
	equal(t, &edited, wantReferences)

	if text, isError := c.call("find_references", arguments{"symbol": "New"}); !isError || !strings.Contains(string(text), "web.New") {
		t.Errorf("an ambiguous name: %s", text)
	}
	return before
}

func TestJSON(t *testing.T) {
	t.Parallel()
	c := overStdio(t, "json", "-dir", shop(t).Dir())
	var got index.CallGraph
	must(t, json.Unmarshal(c.answer("symbol_context", arguments{"symbol": "Lone", "budget": 400}, "lone.Lone"), &got))
	if n := len(got.Symbols); n < 2 || n > 20 {
		t.Errorf("%d of 41 symbols for a budget of 400", n)
	}
}

func TestWithoutSession(t *testing.T) {
	t.Parallel()
	c := overStdio(t, "", "-dir", shop(t).Dir(), "-session=false")
	for range 2 {
		c.answer("symbol_context", arguments{"symbol": "Title"}, "web.Server.Title")
	}
}

// The addresses are only parsed.
func TestLoopback(t *testing.T) {
	for address, want := range map[string]bool{
		"127.0.0.1:8080": true, "[::1]:0": true, "localhost:80": true,
		":8080": false, "0.0.0.0:8080": false, "[::]:8080": false, "192.0.2.1:8080": false,
		"localhost.example.com:80": false, "127.0.0.1": false, "8080": false,
	} {
		if _, err := loopback(address); (err == nil) != want {
			t.Errorf("loopback(%q): %v", address, err)
		}
	}
}
