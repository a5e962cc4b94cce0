package storedtest

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// restored returns a store with the entries that a release left in one.
func restored(t *testing.T, name string) delta.Store {
	t.Helper()
	var entries []struct {
		Scope, Name string
		Value       []byte
	}
	if err := json.Unmarshal(load(t, name+"-store.json"), &entries); err != nil {
		t.Fatal(err)
	}
	store := delta.NewMemoryStore()
	for _, e := range entries {
		must(store.Swap(t.Context(), e.Scope, e.Name, nil, e.Value))
	}
	return store
}

// resume checks that a reader who has a release's full payload gets the same from that release's
// stored base as from the stored delta.
func resume[T any](t *testing.T, name string, next T, opts ...gcf.Option) {
	t.Helper()
	then, now := delta.NewConsumer[T](), delta.NewConsumer[T]()
	must(then.Apply(load(t, name+"-full.gcf")))
	must(now.Apply(load(t, name+"-full.gcf")))
	want := must(then.Apply(load(t, name+"-delta.gcf")))

	producer := delta.NewProducer[T](append(opts, delta.NoSizeGuard(), delta.UseStore(restored(t, name), nil))...)
	data := must(producer.For("reader").Respond(next, now.Root()))
	got, err := now.Apply(data)
	if err != nil || must(gcf.Inspect(data)).Kind != gcf.KindDelta || !reflect.DeepEqual(got, want) {
		t.Errorf("%s: want a delta to %+v, got %+v, %v from\n%s", name, want, got, err, data)
	}
}

func TestStoredBases(t *testing.T) {
	resume(t, "set", laterShelf())
	resume(t, "graph", *laterCallers())
	resume(t, "tree", laterBoard(), delta.Key("id"))
}

func TestStoredSession(t *testing.T) {
	receiver := graph.NewReceiver()
	opens(t, "mcp-session", callers(), receiver.Unmarshal)
	token := header.Token(must(gcf.Inspect(load(t, "mcp-session.gcf"))).SeenToken)

	// The stored session is older than any limit on its age.
	ageless := mcptool.Encoding(graph.MaxIdle(math.MaxInt64), graph.MaxLifetime(math.MaxInt64))
	server := mcpwire.NewServer([]mcptool.Option{mcptool.UseStore(restored(t, "mcp-session"), nil), ageless})
	tool := must(mcpwire.NewTool[int, *Callers](server, "callers", []mcptool.Option{mcptool.Session()}))
	blocks := mcpwire.Blocks[string](func(old, text string) (string, string) { return text, old })
	request := mcpwire.Request{Tool: "callers", User: "ada", Added: mcpwire.Added{Token: token}}
	text := must(blocks.Reply(t.Context(), tool, request, mcpwire.Result[string]{Output: mcpwire.OutputOf(tool, 0, laterCallers(), false)})).Content[0]

	got := new(Callers)
	err := receiver.Unmarshal([]byte(text), got)
	if err != nil || strings.Count(text, "previously transmitted") != 2 || !reflect.DeepEqual(got, laterCallers()) {
		t.Errorf("want two references and one new symbol, got %+v, %v from\n%s", got, err, text)
	}
}

// readOn returns the first page that a release sent, and the others from what it stored.
func readOn(t *testing.T, name, extension string) []string {
	t.Helper()
	budget := mcptool.DefaultBudget(700, func(text []byte) int { return len(text) })
	server := must(mcpwire.NewConverter([]mcptool.Option{mcptool.UseStore(restored(t, name), nil), budget}, new(sync.Map)))
	ctx := server.WithPages(t.Context(), mcpwire.Request{User: "ada"})
	next := regexp.MustCompile(`for the next, call gcf_read_more with handle ([\w-]+)`)
	pages := []string{string(load(t, name+extension))}
	for {
		handle := next.FindStringSubmatch(pages[len(pages)-1])
		if handle == nil {
			return pages
		}
		pages = append(pages, must(mcpwire.ReadPage(ctx, fmt.Appendf(nil, `{"handle":%q}`, handle[1]))))
	}
}

func TestStoredHandleInsideARowSkipsNothing(t *testing.T) {
	budget := mcptool.DefaultBudget(700, func(text []byte) int { return len(text) })
	server := must(mcpwire.NewConverter([]mcptool.Option{mcptool.UseStore(restored(t, "mcp-rows"), nil), budget}, new(sync.Map)))
	ctx := server.WithPages(t.Context(), mcpwire.Request{User: "ada"})
	got := must(mcpwire.ReadPage(ctx, []byte(`{"handle":"c5V6GQTVS77MRFT32DBWJ2ODRU2-2-200"}`)))
	if want := readOn(t, "mcp-rows", ".gcf")[1]; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestStoredPages(t *testing.T) {
	var issues []Issue
	for _, text := range readOn(t, "mcp-rows", ".gcf") {
		var part Board
		if err := page([]byte(text), &part); err != nil {
			t.Fatal(err)
		}
		issues = append(issues, part.Issues...)
	}
	if !reflect.DeepEqual(issues, board().Issues) {
		t.Errorf("the pages of rows add up to %+v", issues)
	}

	var whole strings.Builder
	for _, text := range readOn(t, "mcp-text", ".txt") {
		part, _, _ := strings.Cut(text, "\n[Cut to fit:")
		whole.WriteString(part)
	}
	if whole.String() != log() {
		t.Errorf("the pages of text add up to %q", whole.String())
	}
}
