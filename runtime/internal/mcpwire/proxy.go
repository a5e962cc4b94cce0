package mcpwire

import (
	"context"
	"io"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// The proxy relays JSON-RPC messages, one to a line, between an MCP client and a server, and
// converts the results of the server's tools on the way.

// Relay serves one connection. Requests and Responses run at the same time.
type Relay struct {
	converter *Converter
	client    lockedWriter // both directions write to it

	pending   Waiting[edit] // for the responses to the client's requests, by their ids
	tasks     Waiting[edit] // for the results of tasks, by their ids
	arguments sync.Map      // from the name of a tool that was listed to its Arguments

	serverPages atomic.Bool // the server has listed a page tool of its own
}

type lockedWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *lockedWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.to.Write(line)
}

// New returns a relay, which has to be closed.
func New(converter *Converter, client io.Writer) *Relay {
	r := &Relay{converter: converter, client: lockedWriter{to: client}}
	converter.Open(r)
	return r
}

// Close frees what was kept for the client.
func (r *Relay) Close() { r.converter.Close(r) }

// Requests copies the client's messages to the server, but for those that it answers itself.
func (r *Relay) Requests(ctx context.Context, server io.Writer, client io.Reader) error {
	return copyLines(server, client, func(raw string, inBatch bool) string { return r.request(ctx, raw, inBatch) })
}

// Responses copies the server's messages to the client.
func (r *Relay) Responses(ctx context.Context, server io.Reader) error {
	return copyLines(&r.client, server, func(raw string, _ bool) string { return r.response(ctx, raw) })
}

func (r *Relay) request(ctx context.Context, raw string, inBatch bool) string {
	message := Split(raw)
	params, id := Split(message.Get("params")), idOf(message)
	if id == "" {
		return raw
	}
	var change edit
	switch message.Text("method") {
	case "initialize", "server/discover":
		change = r.explained
	case "tools/list":
		change = func(list string) string { return r.listed(list, params.Get("cursor") == "") }
	case "tasks/result":
		change = func(result string) string { return r.forTask(ctx, params.Text("taskId"))(result) }
	case "tasks/get":
		change = func(task string) string { return r.inTask(ctx, task) }
	case "tools/call":
		var answer string
		if raw, change, answer = r.call(ctx, raw, params); answer != "" {
			return r.answer(message, answer, inBatch)
		}
	}
	if change != nil {
		r.pending.Put(id, func(response string) string { return editMember(response, "result", change) })
	}
	return raw
}

// call returns the request to pass on and the edit for its result, or else the result to answer it with.
func (r *Relay) call(ctx context.Context, raw string, params Members) (_ string, _ edit, answer string) {
	request := Request{Tool: params.Text("name"), Arguments: []byte(params.Get("arguments")), Connection: r}
	rules := r.converter.For(request.Tool)
	if request.Tool == PageTool && r.converter.HasPages() {
		page, err := ReadPage(r.converter.WithPages(ctx, request), request.Arguments)
		if err == nil || !r.serverPages.Load() {
			return "", nil, textResult(page, err)
		}
		// The handle may be the server's. Its page is held to the rules for all tools.
		rules = r.converter.For("")
	}
	listed, _ := r.arguments.Load(request.Tool)
	arguments, _ := listed.(Arguments)
	rest, added, err := arguments.Take(request.Arguments)
	if err != nil {
		return "", nil, textResult("", err)
	}
	request.Added = added
	convert := func(result string) string { return rewrite(ctx, rules, request, result) }
	raw = editMember(raw, "params", func(own string) string {
		return editMember(own, "arguments", func(string) string { return string(rest) })
	})
	return raw, func(result string) string {
		if task := taskOf(Split(result)); task != "" {
			r.tasks.Put(task, convert)
			return r.inTask(ctx, result)
		}
		return convert(result)
	}, ""
}

// answer replies to a call in place of the server, and returns what that is sent instead. The response to
// a batch is one array, so there the server gets a ping, and its answer to that is replaced.
func (r *Relay) answer(call Members, result string, inBatch bool) string {
	start := `{"jsonrpc":"2.0","id":` + call.Get("id")
	response := start + `,"result":` + result + "}"
	if inBatch {
		r.pending.Put(idOf(call), func(string) string { return response })
		return start + `,"method":"ping"}`
	}
	_, _ = io.WriteString(&r.client, response+"\n") // Responses reports a client that has gone
	return ""
}

func (r *Relay) response(ctx context.Context, raw string) string {
	message := Split(raw)
	if message.Text("method") == "notifications/tasks" {
		return editMember(raw, "params", func(task string) string { return r.inTask(ctx, task) })
	}
	// The server numbers its own requests, so their ids say nothing of the client's.
	change := r.pending.Get(idOf(message), nil)
	if change == nil || message.Get("method") != "" {
		return raw
	}
	r.pending.Delete(idOf(message))
	return change(raw)
}

// idOf returns the same key for every spelling of an id, different ones for 1 and "1", and "" for none.
func idOf(message Members) string {
	id := message.Get("id")
	if strings.HasPrefix(id, `"`) {
		return `"` + message.Text("id")
	}
	if n, err := strconv.ParseFloat(id, 64); err == nil && strings.ContainsAny(id, ".eE") {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return id
}
