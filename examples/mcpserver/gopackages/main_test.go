package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// TestMain doubles as the server on stdio.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "serve" {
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

type client struct{ *mcp.ClientSession }

func (c client) call(t *testing.T, tool string, q query) (text string, isError bool) {
	t.Helper()
	result, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: q})
	must(t, err)
	if len(result.Content) != 1 {
		t.Fatalf("%s answers with %d blocks", tool, len(result.Content))
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

// check holds a tool's answer against its handler's value, and reports whether the answer is GCF.
func check[Out any](t *testing.T, c client, tool string, handler func(query) (Out, error), q query) (isGCF bool) {
	t.Helper()
	want, err := handler(q)
	must(t, err)
	own, err := json.Marshal(want)
	must(t, err)
	text, _ := c.call(t, tool, q)
	if text == string(own) {
		return false
	}
	var got Out
	must(t, gcf.Unmarshal([]byte(text), &got))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s of %s decodes to %+v, want %+v", tool, q.Package, got, want)
	}
	if before, after := gcf.EstimateTokens(own), gcf.EstimateTokens([]byte(text)); after >= before {
		t.Errorf("%s of %s costs %d tokens, and %d as JSON", tool, q.Package, after, before)
	}
	return true
}

func TestAnswersKeepTheirValueAndCostNoMore(t *testing.T) {
	transport := &mcp.CommandTransport{Command: exec.Command(os.Args[0], "serve")}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	must(t, err)
	t.Cleanup(func() { must(t, session.Close()) })
	c := client{session}

	for name, hasLongLists := range map[string]bool{"go/ast": true, "net/http": true, "unsafe": false, "cmp": false} {
		q := query{name}
		check(t, c, "find_package", findPackage, q)
		files := check(t, c, "list_files", listFiles, q)
		imports := check(t, c, "list_imports", listImports, q)
		functions := check(t, c, "list_functions", listFunctions, q)
		if hasLongLists && (!files || !imports || !functions) {
			t.Errorf("%s in GCF: files %t, imports %t, functions %t; want all", name, files, imports, functions)
		}
		want, err := readDoc(q)
		must(t, err)
		if got, _ := c.call(t, "read_doc", q); got != want || !strings.Contains(got, "Package ") {
			t.Errorf("the documentation of %s is %q, want %q", name, got, want)
		}
	}

	if got, _ := c.call(t, "list_imports", query{"unsafe"}); got != "[]" {
		t.Errorf("an empty list is %q, want the handler's JSON", got)
	}
	absent := query{"./absent"}
	_, want := listFiles(absent)
	if got, isError := c.call(t, "list_files", absent); !isError || want == nil || got != want.Error() {
		t.Errorf("got %q, want the error %v", got, want)
	}
}
