// Package proxy relays JSON-RPC messages, one to a line, between an MCP client and a server, and
// converts the results of the server's tools on the way.
package proxy

import (
	"bytes"
	"context"
	"io"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
)

// Relay serves one connection. Requests and Responses run at the same time.
type Relay struct {
	converter  *reply.Converter[*Relay]
	connection *reply.Connection
	client     lockedWriter // both directions write to it

	pending   reply.Waiting[edit] // for the results of the client's requests, by their ids
	tasks     reply.Waiting[edit] // for the results of tasks, by their ids
	arguments sync.Map            // from the name of a tool that was listed to its reply.Arguments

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
func New(converter *reply.Converter[*Relay], client io.Writer) *Relay {
	r := &Relay{converter: converter, client: lockedWriter{to: client}}
	r.connection, _ = converter.Open(r)
	return r
}

// Close frees what was kept for the client.
func (r *Relay) Close() { r.converter.Close(r) }

// Requests copies the client's messages to the server, but for those that it answers itself.
func (r *Relay) Requests(ctx context.Context, server io.Writer, client io.Reader) error {
	return copyLines(server, client, func(raw []byte) []byte { return r.request(ctx, raw) })
}

// Responses copies the server's messages to the client.
func (r *Relay) Responses(server io.Reader) error { return copyLines(&r.client, server, r.response) }

func (r *Relay) request(ctx context.Context, raw []byte) []byte {
	message := parseObject(raw)
	method, params := message.text("method"), parseObject(message.get("params"))
	id, hasID := idOf(message)
	if !hasID {
		return raw
	}
	switch method {
	case "tools/list":
		r.pending.Put(id, r.listed)
	case "tools/call":
		return r.call(ctx, raw, id, message, params)
	case "tasks/result":
		r.pending.Put(id, func(result []byte) []byte { return r.tasks.Get(params.text("taskId"), unchanged)(result) })
	case "tasks/get":
		r.pending.Put(id, r.inTask)
	}
	return raw
}

func (r *Relay) call(ctx context.Context, raw []byte, id string, message, params object) []byte {
	tool, request := params.text("name"), reply.Request{Connection: r.connection}
	rules := r.converter.For(tool)
	if tool == reply.PageTool && r.converter.HasPages() {
		page, err := reply.ReadPage(r.converter.WithPages(ctx, request), params.get("arguments"))
		if err == nil || !r.serverPages.Load() {
			return r.answer(message, page, err)
		}
		// The handle may be the server's. Its page is held to the rules for all tools.
		rules = r.converter.For("")
	}
	if rules == nil {
		return raw
	}
	listed, _ := r.arguments.Load(tool)
	arguments, _ := listed.(reply.Arguments)
	rest, added, err := arguments.Take(params.get("arguments"))
	if err != nil {
		return r.answer(message, "", err)
	}
	request.Added = added
	convert := edit(func(result []byte) []byte { return rewrite(ctx, rules, tool, request, result) })
	r.pending.Put(id, func(result []byte) []byte {
		if task := taskOf(parseObject(result)); task != "" {
			r.tasks.Put(task, convert)
			return r.inTask(result)
		}
		return convert(result)
	})
	return message.editing(raw, "params", func(own []byte) []byte {
		return params.editing(own, "arguments", func([]byte) []byte { return rest })
	})
}

// answer replies to a call in place of the server, which is then sent nothing.
func (r *Relay) answer(call object, text string, err error) []byte {
	result := textResult(text, err).with("resultType", quote("complete"))
	response := object{{"jsonrpc", quote("2.0")}, {"id", call.get("id")}, {"result", result.encode()}}
	_, _ = r.client.Write(append(response.encode(), '\n')) // Responses reports a client that has gone
	return nil
}

func (r *Relay) response(raw []byte) []byte {
	message := parseObject(raw)
	if message.text("method") == "notifications/tasks" {
		return message.editing(raw, "params", r.inTask)
	}
	id, hasID := idOf(message)
	// The server numbers its own requests, so their ids say nothing of the client's.
	if !hasID || message.has("method") {
		return raw
	}
	change := r.pending.Get(id, unchanged)
	r.pending.Delete(id)
	return message.editing(raw, "result", change)
}

// idOf returns the same key for every spelling of an id, and different ones for 1 and "1".
func idOf(message object) (_ string, ok bool) {
	id := message.get("id")
	switch {
	case !message.has("id"):
		return "", false
	case id[0] == '"':
		return `"` + message.text("id"), true
	case bytes.ContainsAny(id, ".eE"):
		n, err := strconv.ParseFloat(string(id), 64)
		return strconv.FormatFloat(n, 'f', -1, 64), err == nil
	}
	return string(id), true
}
