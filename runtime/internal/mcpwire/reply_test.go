package mcpwire_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

const reference = "previously transmitted"

var oneSymbol = graph.Payload{Symbols: []graph.Symbol{{QualifiedName: "a", Kind: "type", Provenance: "p"}}}

func newTool[Out any](t *testing.T, s *mcpwire.Server, opts ...mcptool.Option) *mcpwire.Rules {
	t.Helper()
	tool, err := mcpwire.NewTool[int, Out](s, "tool", opts)
	if err != nil {
		t.Fatal(err)
	}
	return tool
}

func from(s *mcpwire.Server, key int) mcpwire.Request {
	s.Open(key)
	return mcpwire.Request{Connection: key}
}

// plain is an SDK whose blocks are nothing but text.
var plain = mcpwire.Blocks[string](func(old, text string) (string, string) { return text, old })

// send returns the text that a typed tool sends for an output.
func send[Out any](t *testing.T, tool *mcpwire.Rules, r mcpwire.Request, in int, out Out) (string, error) {
	r.Tool = "tool"
	sent, err := plain.Reply(t.Context(), tool, r, mcpwire.Result[string]{Output: mcpwire.OutputOf(tool, in, out, false)})
	return strings.Join(sent.Content, ""), err
}

func wantText[Out any](t *testing.T, tool *mcpwire.Rules, r mcpwire.Request, out Out, part string, want bool) {
	t.Helper()
	if text, err := send(t, tool, r, 0, out); err != nil || strings.Contains(text, part) != want {
		t.Errorf("got %q, %v; want it to have %q: %v", text, err, part, want)
	}
}

func TestOptionsMustSuitTheTypes(t *testing.T) {
	s := mcpwire.NewServer(nil)
	budget := mcptool.Budget(func(n int) int { return n }, nil)
	refusal := func(_ any, err error) string { return fmt.Sprint(err) }
	for _, c := range [][2]string{
		{refusal(mcpwire.NewTool[int, []string](s, "", []mcptool.Option{mcptool.Deltas()})), "<nil>"},
		{refusal(mcpwire.NewTool[int, []string](s, "", []mcptool.Option{mcptool.Session()})), "[]string is none"},
		{refusal(mcpwire.NewTool[int, any](s, "", []mcptool.Option{budget})), "<nil>"},
		{refusal(mcpwire.NewTool[string, graph.Payload](s, "", []mcptool.Option{budget})), "takes int, but the handler takes string"},
		{refusal(mcpwire.NewTool[int, graph.Payload](s, "", []mcptool.Option{budget, mcptool.Deltas()})), "not both"},
		{refusal(mcpwire.NewTool[int, graph.Payload](s, "", []mcptool.Option{mcptool.Session(), mcptool.Encoding(gcf.Offset(1))})), "no gcf.Offset"},
		{refusal(mcpwire.NewTool[map[string]int, graph.Payload](s, "", []mcptool.Option{mcptool.Deltas()})), "map[string]int cannot hold"},
		{refusal(mcpwire.NewTool[map[string]string, graph.Payload](s, "", []mcptool.Option{mcptool.Deltas()})), "<nil>"},
		{refusal(mcpwire.NewTool[int, *graph.Payload](s, "", []mcptool.Option{budget, mcptool.Session(), nil})), "<nil>"},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestTheSwitchOverridesState(t *testing.T) {
	s := mcpwire.NewServer([]mcptool.Option{mcptool.JSON()})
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
	s := mcpwire.NewServer([]mcptool.Option{mcptool.Encoding(gcf.Spec35())})
	wantText(t, newTool[[]row](t, s, mcptool.Encoding(gcf.NoFlatten())), mcpwire.Request{}, rows, "{Same,Inner}", true)
	wantText(t, newTool[[]row](t, s), mcpwire.Request{}, rows, `{Same,"Inner>N"}`, true)
}

func TestSessionNeedsItsTokenOnAnyConnection(t *testing.T) {
	s := mcpwire.NewServer(nil)
	user := "first"
	tool := newTool[graph.Payload](t, s, mcptool.Session(), mcptool.Principal(func(context.Context, http.Header) string { return user }))
	r := from(s, 1)
	first, _ := send(t, tool, r, 0, oneSymbol)
	wantText(t, tool, r, oneSymbol, reference, false) // as after a new chat
	h, _ := gcf.Inspect([]byte(first))
	r.Added.Token = header.Token(h.SeenToken)
	wantText(t, tool, r, oneSymbol, reference, true)
	user = "second"
	wantText(t, tool, r, oneSymbol, reference, false)
}

func TestArgumentsJoinASchema(t *testing.T) {
	for schema, want := range map[string]string{
		`{"type":"object"}`:                         `{"type":"object","properties":{"pack_root":{"type":"string",`,
		`{"properties":null}`:                       `{"properties":{"pack_root":`,
		`{"properties": { } }`:                      `{"properties":{"pack_root":`,
		`{"properties": {"z": {}, "a": {} } }`:      `{"properties":{"z":{},"a":{},"pack_root":`,
		`{"properties":{"pack_root":{"title":""}}}`: `{"properties":{"pack_root":{"title":""}}}`,
		`{"properties":[1]}`:                        "the input schema and its properties must be objects",
		`true`:                                      "the input schema and its properties must be objects",
		`null`:                                      "the input schema and its properties must be objects",
	} {
		got, err := newTool[int](t, mcpwire.NewServer(nil), mcptool.Deltas()).Arguments(nil)[:1].AddTo(json.RawMessage(schema))
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.HasPrefix(string(got), want) {
			t.Errorf("%s: got %s, want %s", schema, got, want)
		}
	}
}
