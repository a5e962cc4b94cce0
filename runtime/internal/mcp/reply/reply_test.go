package reply_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

const reference = "previously transmitted"

var oneSymbol = graph.Payload{Symbols: []graph.Symbol{{QualifiedName: "a", Kind: "type", Provenance: "p"}}}

func newTool[Out any](t *testing.T, s *reply.Server[int], opts ...mcptool.Option) *reply.Tool[int, Out] {
	t.Helper()
	tool, err := reply.NewTool[int, Out](s, "tool", opts)
	if err != nil {
		t.Fatal(err)
	}
	return tool
}

func from(s *reply.Server[int], key int) reply.Request {
	c, _ := s.Open(key)
	return reply.Request{Connection: c}
}

func wantText[Out any](t *testing.T, tool *reply.Tool[int, Out], r reply.Request, out Out, part string, want bool) {
	t.Helper()
	ctx, call := tool.Begin(t.Context(), r, 0)
	defer call.End()
	if text, err := call.Text(ctx, out); err != nil || strings.Contains(text, part) != want {
		t.Errorf("got %q, %v; want it to have %q: %v", text, err, part, want)
	}
}

func TestOptionsMustSuitTheTypes(t *testing.T) {
	s := reply.NewServer[int](nil)
	budget := mcptool.Budget(func(n int) int { return n }, nil)
	refusal := func(_ any, err error) string { return fmt.Sprint(err) }
	for _, c := range [][2]string{
		{refusal(reply.NewTool[int, []string](s, "", []mcptool.Option{mcptool.Deltas()})), "<nil>"},
		{refusal(reply.NewTool[int, []string](s, "", []mcptool.Option{mcptool.Session()})), "[]string is none"},
		{refusal(reply.NewTool[int, any](s, "", []mcptool.Option{budget})), "<nil>"},
		{refusal(reply.NewTool[string, graph.Payload](s, "", []mcptool.Option{budget})), "takes int, but the handler takes string"},
		{refusal(reply.NewTool[int, graph.Payload](s, "", []mcptool.Option{budget, mcptool.Deltas()})), "not both"},
		{refusal(reply.NewTool[int, int](s, "", []mcptool.Option{mcptool.MaxSessions(5)})), "give it to New"},
		{refusal(reply.NewTool[int, graph.Payload](s, "", []mcptool.Option{mcptool.Session(), mcptool.Encoding(graph.DropDanglingEdges())})), "Encoding to New"},
		{refusal(reply.NewTool[map[string]int, graph.Payload](s, "", []mcptool.Option{mcptool.Deltas()})), "map[string]int cannot hold"},
		{refusal(reply.NewTool[map[string]string, graph.Payload](s, "", []mcptool.Option{mcptool.Deltas()})), "<nil>"},
		{refusal(reply.NewTool[int, *graph.Payload](s, "", []mcptool.Option{budget, mcptool.Session(), nil})), "<nil>"},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestTheSwitchOverridesState(t *testing.T) {
	s := reply.NewServer[int]([]mcptool.Option{mcptool.JSON()})
	tool := newTool[graph.Payload](t, s, mcptool.Session(), mcptool.Deltas())
	asJSON, _ := json.Marshal(oneSymbol)
	for range 2 {
		wantText(t, tool, from(s, 1), oneSymbol, string(asJSON), true)
	}
}

func TestEncodingOptionsAddUp(t *testing.T) {
	type row struct {
		Same  int
		Inner struct{ N int }
	}
	rows := make([]row, 3)
	rows[1].Inner.N = 1
	s := reply.NewServer[int]([]mcptool.Option{mcptool.Encoding(gcf.Spec35())})
	wantText(t, newTool[[]row](t, s, mcptool.Encoding(gcf.NoFlatten())), reply.Request{}, rows, "{Same,Inner}", true)
	wantText(t, newTool[[]row](t, s), reply.Request{}, rows, `{Same,"Inner>N"}`, true)
}

// terse has less JSON than GCF while it has few symbols.
type terse struct {
	Symbols []terseSymbol `json:"s" gcf:",symbols"`
}

type terseSymbol struct {
	Name       string  `json:"n" gcf:",qname"`
	Kind       string  `json:"k" gcf:",kind"`
	Score      float64 `json:"s,omitempty" gcf:",score"`
	Provenance string  `json:"p" gcf:",provenance"`
}

func TestSmallerJSONIsNotRecorded(t *testing.T) {
	s := reply.NewServer[int]([]mcptool.Option{mcptool.Session()})
	smaller, always := newTool[terse](t, s, mcptool.OnlyWhenSmaller()), newTool[terse](t, s)
	g := terse{[]terseSymbol{{"a", "type", 0, "p"}}}
	wantText(t, smaller, from(s, 1), g, `{"s":`, true)
	wantText(t, always, from(s, 1), g, reference, false)
	wantText(t, always, from(s, 1), g, reference, true)
}

func TestCancelledCallIsNotRecorded(t *testing.T) {
	s := reply.NewServer[int](nil)
	tool := newTool[graph.Payload](t, s, mcptool.Session())
	ctx, cancel := context.WithCancel(t.Context())
	ctx, call := tool.Begin(ctx, from(s, 1), 0)
	cancel()
	if _, err := call.Text(ctx, oneSymbol); err != nil {
		t.Fatal(err)
	}
	call.End()
	wantText(t, tool, from(s, 1), oneSymbol, reference, false)
}

// Either reply may be read first.
func TestCallThatIsOverlappedWhileEncodingTeachesNothing(t *testing.T) {
	s := reply.NewServer[int]([]mcptool.Option{mcptool.Session()})
	other := newTool[graph.Payload](t, s)
	var interruption sync.Once
	interrupted := newTool[graph.Payload](t, s, mcptool.Budget(func(int) int { return 100 }, func([]byte) int {
		interruption.Do(func() { wantText(t, other, from(s, 1), oneSymbol, reference, false) })
		return 1
	}))
	wantText(t, interrupted, from(s, 1), oneSymbol, reference, false)
	wantText(t, other, from(s, 1), oneSymbol, reference, false)
	wantText(t, other, from(s, 1), oneSymbol, reference, true)
}

func TestMaxSessions(t *testing.T) {
	s := reply.NewServer[int]([]mcptool.Option{mcptool.MaxSessions(2)})
	tool := newTool[graph.Payload](t, s, mcptool.Session())
	for _, step := range []struct {
		client int
		known  bool
	}{{1, false}, {2, false}, {1, true}, {3, false}, {1, true}, {3, true}, {2, false}} {
		wantText(t, tool, from(s, step.client), oneSymbol, reference, step.known)
	}
	if connections, sessions := s.Size(); connections != 3 || sessions != 2 {
		t.Errorf("got %d connections and %d sessions, want 3 and 2", connections, sessions)
	}
}

func TestAnotherPrincipalStartsAfresh(t *testing.T) {
	s := reply.NewServer[int](nil)
	user := "first"
	tool := newTool[graph.Payload](t, s, mcptool.Session(), mcptool.Principal(func(context.Context, http.Header) string { return user }))
	wantText(t, tool, from(s, 1), oneSymbol, reference, false)
	wantText(t, tool, from(s, 1), oneSymbol, reference, true)
	user = "second"
	wantText(t, tool, from(s, 1), oneSymbol, reference, false)
}

func TestCallThatOutlastsItsConnectionLeavesNothing(t *testing.T) {
	s := reply.NewServer[int](nil)
	tool := newTool[graph.Payload](t, s, mcptool.Session(), mcptool.Deltas())
	r := from(s, 1)
	s.Close(1)
	ctx, call := tool.Begin(t.Context(), r, 0)
	text, err := call.Text(ctx, oneSymbol)
	call.End()
	var sent graph.Payload
	if err != nil || gcf.Unmarshal([]byte(text), &sent) != nil || sent.PackRoot == "" {
		t.Fatalf("got %q, %v", text, err)
	}
	r.Added.PackRoot = sent.PackRoot
	wantText(t, tool, r, oneSymbol, " type a", true)
	if connections, sessions := s.Size(); connections+sessions != 0 {
		t.Errorf("got %d connections and %d sessions", connections, sessions)
	}
}

func TestArgumentsJoinASchema(t *testing.T) {
	for schema, want := range map[string]string{
		`{"type":"object"}`:                         `{"properties":{"pack_root":{"type":["string","null"],`,
		`{"properties":null}`:                       `{"properties":{"pack_root":`,
		`{"properties": { } }`:                      `{"properties":{"pack_root":`,
		`{"properties": {"z": {}, "a": {} } }`:      `{"properties":{"z":{},"a":{},"pack_root":`,
		`{"properties":{"pack_root":{"title":""}}}`: `{"properties":{"pack_root":{"title":""}}}`,
		`{"properties":[]}`:                         "the properties of the input schema are not an object",
		`true`:                                      "the input schema is not an object",
		`null`:                                      "the input schema is not an object",
	} {
		got, err := newTool[int](t, reply.NewServer[int](nil), mcptool.Deltas()).Arguments(nil)[:1].AddTo(json.RawMessage(schema))
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.HasPrefix(string(got), want) {
			t.Errorf("%s: got %s, want %s", schema, got, want)
		}
	}
}
