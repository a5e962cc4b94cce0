package mcptest

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// scene is one check against one server. Its methods do not stop the test, so any goroutine may call them.
type scene struct {
	*testing.T
	Transport
	ctx  context.Context
	dial Dial
	pool *http.Transport
}

func newScene(t *testing.T, tr Transport) *scene {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // ends a hang; it times nothing
	s := &scene{T: t, Transport: tr, ctx: ctx, dial: tr.Start(t), pool: &http.Transport{MaxIdleConnsPerHost: 8}}
	t.Cleanup(s.pool.CloseIdleConnections)
	t.Cleanup(cancel)
	return s
}

type asUser struct {
	name string
	next http.RoundTripper
}

func (u asUser) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set(UserHeader, u.name)
	return u.next.RoundTrip(r)
}

// reader is a client, with what it has learnt from its session.
type reader struct {
	*scene
	client   Client
	receiver *graph.Receiver
	token    string // of its last result that had one
}

// connect returns a client that the caller has to close. An empty user is no principal.
func (s *scene) connect(user string) *reader {
	s.Helper()
	client, err := s.dial(s.ctx, &http.Client{Transport: asUser{user, s.pool}})
	if err != nil {
		s.Fatal(err)
	}
	return &reader{s, client, graph.NewReceiver(), ""}
}

func (r *reader) close() {
	r.Helper()
	r.must(r.client.Close())
}

func (s *scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Error(err)
	}
}

func (s *scene) equal(what string, got, want any) {
	s.Helper()
	if !reflect.DeepEqual(got, want) {
		s.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func (s *scene) has(text, part string) {
	s.Helper()
	if !strings.Contains(text, part) {
		s.Errorf("no %q in\n%s", part, text)
	}
}

func (s *scene) convert(from, to any) {
	s.Helper()
	data, err := json.Marshal(from)
	s.must(err)
	s.must(json.Unmarshal(data, to))
}

func (r *reader) arguments(tool string, a Args, root string) (arguments map[string]any) {
	r.Helper()
	r.convert(a, &arguments)
	if root != "" {
		arguments["pack_root"] = root
	}
	if r.token != "" && slices.Contains(append([]string{"refs", "other_refs", "context", "stacked"}, driftTools...), tool) {
		arguments["seen_token"] = r.token
	}
	return arguments
}

func (r *reader) call(tool string, a Args, root string) Result {
	r.Helper()
	result, err := r.client.Call(r.ctx, tool, r.arguments(tool, a, root))
	r.must(err)
	if h, _ := gcf.Inspect([]byte(strings.Join(result.Texts, ""))); h.SeenToken != "" {
		r.token = h.SeenToken
	}
	return result
}

// text returns a result that is one text block and nothing else.
func (r *reader) text(tool string, a Args, root string) string {
	r.Helper()
	result := r.call(tool, a, root)
	if len(result.Texts) != 1 || result.IsError || result.Structured {
		r.Errorf("%s %+v: got %+v, want one text block", tool, a, result)
		return ""
	}
	return result.Texts[0]
}

// failure returns the message of a tool error.
func (r *reader) failure(tool string, a Args) string {
	r.Helper()
	result := r.call(tool, a, "")
	if !result.IsError {
		r.Errorf("%s %+v: got %+v, want a tool error", tool, a, result)
	}
	return strings.Join(result.Texts, "\n")
}

// graph asks for a graph, and checks it and how many of its symbols were bare references.
func (r *reader) graph(a Args, references int) string {
	r.Helper()
	text := r.text("context", a, "")
	r.read(text, a, references)
	return text
}

func (r *reader) read(text string, a Args, references int) {
	r.Helper()
	var got graph.Payload
	r.must(r.receiver.Unmarshal([]byte(text), &got))
	r.equal("graph", got, graphOf(a))
	r.equal("bare references", strings.Count(text, "previously transmitted"), references)
}

func (r *reader) state() (s state) {
	r.Helper()
	r.must(gcf.Unmarshal([]byte(r.text("state", Args{}, "")), &s))
	return s
}

// eventually waits for what a server does after it has answered.
func (s *scene) eventually(done func() bool) {
	for !done() && !s.Failed() && s.ctx.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	s.must(s.ctx.Err())
}
