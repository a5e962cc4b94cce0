package mcpoptiontest

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

type (
	args    = map[string]any
	options = []mcptool.Option
)

const toolName = "issues"

// scene is one check in one way. Once started, it has a server with the tool toolName, and a client.
type scene struct {
	*testing.T
	newServer func() Server
	stateless bool
	way       Way

	server Server
	client Client
	*handler
}

func (s scene) run(name string, check func(scene)) {
	s.Run(name, func(t *testing.T) {
		s.T = t
		check(s)
	})
}

// start adds the tool only once the client is connected, and behind a page of others.
func (s scene) start(tool Tool, shared ...mcptool.Option) scene {
	s.server, tool.Name, tool.Way = s.newServer(), toolName, s.way
	if slices.Contains(converted, s.way) {
		s.server.Convert(append(shared, mcptool.ForTool(toolName, tool.Options...))...)
	} else {
		s.server.Adapt(shared...)
	}
	for i := range PageSize {
		s.add(Tool{Name: strings.Repeat("a", i+1), Way: Text})
	}
	s.client = s.server.Connect(s.T)
	s.handler = s.add(tool)
	return s
}

func (s scene) add(tool Tool) *handler {
	h := &handler{out: listing(30)}
	if tool.Input == nil {
		tool.Input = []byte(strict(""))
	}
	tool.Output = []byte(`{"type":"object","properties":{"issues":{"type":"array"}},"required":["issues"]}`)
	tool.Run = h.handle
	s.server.Add(tool)
	return h
}

// strict returns a schema that takes only n and the given properties.
func strict(more string) string {
	return `{"type":"object","additionalProperties":false,"properties":{"n":{"type":"integer"}` + more + `}}`
}

// handler returns what it is told to, and records its calls.
type handler struct {
	mu    sync.Mutex
	out   Listing
	text  string
	calls [][]any
}

func (h *handler) handle(forms ...any) (Listing, string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.calls = append(h.calls, forms)
	if h.text != "" {
		return h.out, h.text
	}
	return h.out, jsonOf(h.out)
}

func (h *handler) returns(out Listing, text string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.out, h.text = out, text
}

// takeCalls returns the calls since it was last asked.
func (h *handler) takeCalls() (calls [][]any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	calls, h.calls = h.calls, nil
	return calls
}

type result struct {
	Content           []struct{ Text string }
	StructuredContent *Listing
	IsError           bool
}

func (s scene) result(tool string, arguments args) (r result) {
	s.Helper()
	got, err := s.client.Call(s.Context(), tool, arguments)
	s.must(err)
	s.must(json.Unmarshal([]byte(jsonOf(got)), &r))
	s.equal("blocks", len(r.Content), 1)
	return r
}

// text returns the one block of a result that has nothing else.
func (s scene) text(tool string, arguments args) string {
	s.Helper()
	r := s.result(tool, arguments)
	if r.IsError || r.StructuredContent != nil {
		s.Fatalf("%s(%v) = %+v; want only text", tool, arguments, r)
	}
	return r.Content[0].Text
}

func (s scene) refused(tool string, arguments args, want string) {
	s.Helper()
	if r := s.result(tool, arguments); !r.IsError || !strings.Contains(r.Content[0].Text, want) {
		s.Fatalf("%s(%v) = %+v; want a tool error with %q", tool, arguments, r, want)
	}
}

// decode returns the value of a text, which must be in the given format.
func (s scene) decode(format, text string) (l Listing) {
	s.Helper()
	var err error
	if format == "json" {
		err = json.Unmarshal([]byte(text), &l)
	} else {
		err = gcf.Unmarshal([]byte(text), &l, gcf.AllowCut())
	}
	if err != nil {
		s.Fatalf("want %s: %v\n%s", format, err, text)
	}
	return l
}

type schema struct {
	Ref        string            `json:"$ref"`
	Defs       map[string]schema `json:"$defs"`
	Properties map[string]any
}

type listedTool struct {
	Name                      string
	InputSchema, OutputSchema schema
}

// listed returns the entry of a tool, which the list must have once.
func (s scene) listed(name string) listedTool {
	s.Helper()
	got, err := s.client.List(s.Context())
	s.must(err)
	var tools []listedTool
	s.must(json.Unmarshal([]byte(jsonOf(got)), &tools))
	tools = slices.DeleteFunc(tools, func(tool listedTool) bool { return tool.Name != name })
	s.equal("entries of "+name, len(tools), 1)
	return tools[0]
}

func (s scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s scene) equal(what string, got, want any) {
	s.Helper()
	if !reflect.DeepEqual(got, want) {
		s.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func jsonOf(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}
