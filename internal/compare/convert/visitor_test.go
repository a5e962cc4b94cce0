package convert

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// query is the input of a cluster's tools. Each visitor has a topic, so that another's result would show.
type query struct {
	Topic   string `json:"topic"`
	Version int    `json:"version"`
}

type job struct {
	ID    int    `json:"id"`
	State string `json:"state"`
}

const fewJobs, manyJobs = 30, 200 // within the budget, and several pages

func jobsOf(q query, n int) []job {
	jobs := make([]job, n)
	for i := range jobs {
		jobs[i] = job{i, fmt.Sprint(i%7, " ", q.Topic, " are waiting")}
	}
	jobs[q.Version%n].State = fmt.Sprint("attempt ", q.Version)
	return jobs
}

func callersOf(q query) (g graph.Payload) {
	for i := range 8 {
		name := fmt.Sprintf("%s.Handle%d", q.Topic, (q.Version+i)%20)
		g.Symbols = append(g.Symbols, graph.Symbol{QualifiedName: name, Kind: "function", Score: 0.5, Provenance: "types", Distance: i})
	}
	g.Symbols[0].Score = float64(q.Version%4) / 4
	return g
}

// visitor is a client of a cluster. It checks every value that it gets, and may be used on any one goroutine.
type visitor struct {
	t    *testing.T
	call toolCaller
	query
	consumer                *delta.Consumer[[]job]
	receiver                *graph.Receiver
	jobsToken, callersToken string
}

// visit connects a client. An empty user is anonymous.
func (c *cluster) visit(t *testing.T, user, topic string) *visitor {
	call := c.connect(t, c.url, &http.Client{Transport: asUser{user, newPool(t)}})
	return &visitor{t: t, call: call, query: query{Topic: topic}, consumer: delta.NewConsumer[[]job](), receiver: graph.NewReceiver()}
}

func (v *visitor) ask(tool, root, token string) (string, gcf.Header) {
	v.t.Helper()
	arguments := map[string]any{"topic": v.Topic, "version": v.Version}
	for name, value := range map[string]string{"pack_root": root, "seen_token": token} {
		if value != "" {
			arguments[name] = value
		}
	}
	text, isError, err := v.call(tool, arguments)
	h, notGCF := gcf.Inspect([]byte(text))
	if err := cmp.Or(err, notGCF); err != nil || isError {
		v.t.Errorf("%s %v: got %q, %v", tool, arguments, text, err)
	}
	return text, h
}

// jobs reads the next version of the list, and reports whether it came as a delta.
func (v *visitor) jobs() bool {
	v.t.Helper()
	v.Version++
	text, h := v.ask("jobs", v.consumer.Root(), v.jobsToken)
	if got, err := v.consumer.Apply([]byte(text)); err != nil || !slices.Equal(got, jobsOf(v.query, fewJobs)) {
		v.t.Errorf("jobs %v: got %v, %v from\n%s", v.query, got, err, text)
	}
	v.jobsToken = h.SeenToken
	return h.Kind == gcf.KindDelta
}

// callers reads the next version of the graph, and reports whether it held references.
func (v *visitor) callers() bool {
	v.t.Helper()
	v.Version++
	text, h := v.ask("callers", "", v.callersToken)
	var got graph.Payload
	if err := v.receiver.Unmarshal([]byte(text), &got); err != nil || !slices.Equal(got.Symbols, callersOf(v.query).Symbols) {
		v.t.Errorf("callers %v: got %v, %v from\n%s", v.query, got, err, text)
	}
	v.callersToken = h.SeenToken
	return strings.Contains(text, "previously transmitted")
}

// export is a paged answer that is being read.
type export struct {
	unread []job
	handle string // of the next page
}

var handleIn = regexp.MustCompile(`for the next, call gcf_read_more with handle ([\w-]+)`)

// export reads a first page.
func (v *visitor) export() *export {
	v.t.Helper()
	text, _ := v.ask("export", "", "")
	e := &export{unread: jobsOf(v.query, manyJobs)}
	v.take(e, text)
	return e
}

func (v *visitor) take(e *export, page string) {
	v.t.Helper()
	var got []job
	e.handle = ""
	if err := gcf.Unmarshal([]byte(page), &got, gcf.AllowCut()); err != nil || len(got) == 0 || !slices.Equal(got, e.unread[:min(len(got), len(e.unread))]) {
		v.t.Errorf("export %v: got %v, %v from\n%s", v.query, got, err, page)
		return
	}
	e.unread = e.unread[len(got):]
	if parts := handleIn.FindStringSubmatch(page); parts != nil {
		e.handle = parts[1]
	} else if len(e.unread) > 0 && !strings.Contains(page, "could not be kept") {
		v.t.Errorf("%d rows are missing without a word in\n%s", len(e.unread), page)
	}
}

// finish reads on until the end, or until it is told to call the tool again, and returns the number of pages.
func (v *visitor) finish(e export) (pages int, whole bool) {
	v.t.Helper()
	for ; e.handle != ""; pages++ {
		text, isError, err := v.call("gcf_read_more", map[string]any{"handle": e.handle})
		if err != nil || isError {
			if !strings.Contains(text, "call the tool again") {
				v.t.Errorf("page %s: got %q, %v", e.handle, text, err)
			}
			break
		}
		v.take(&e, text)
	}
	return pages, len(e.unread) == 0
}
