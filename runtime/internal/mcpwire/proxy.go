package mcpwire

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// The proxy relays JSON-RPC messages, one to a line, between an MCP client and a server, and
// converts the results of the server's tools on the way.

// relay serves one connection. Requests and responses pass at the same time.
type relay struct {
	*Converter
	ctx context.Context // for hooks

	pending   Waiting[edit] // for the responses to the client's requests, by their ids
	tasks     Waiting[edit] // for the results of tasks, by their ids
	arguments sync.Map      // from the name of a tool that was listed to its Arguments

	serverPages atomic.Bool // the server has listed a page tool of its own
}

// Relay is an mcptool.Relay.
func (c *Converter) Relay(ctx context.Context, client io.ReadWriter, server io.ReadWriteCloser) error {
	r := &relay{Converter: c, ctx: ctx}
	c.Open(r)
	defer c.Close(r)
	go func() {
		_ = copyLines(server, client, r.request) // a server that stops reading has its exit status to say why
		_ = server.Close()
	}()
	return copyLines(client, server, r.response)
}

// copyLines applies change to each message, whether it is alone on its line or in a batch.
func copyLines(to io.Writer, from io.Reader, change edit) error {
	for lines := bufio.NewReader(from); ; {
		line, err := lines.ReadString('\n')
		if own := strings.TrimSpace(line); json.Valid([]byte(own)) || isTooDeep(own) {
			line = strings.Replace(line, own, editMessages(own, change), 1)
		}
		if line != "" {
			if _, err := io.WriteString(to, line); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func editMessages(line string, change edit) string {
	if line[0] == '[' {
		return editElements(line, change)
	}
	return change(line)
}

func (r *relay) request(raw string) string {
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
		change = func(result string) string { return r.taskResult(params.Text("taskId"), result) }
	case "tasks/get":
		change = r.inTask
	case "tools/call":
		var answer string
		if raw, change, answer = r.call(raw, params); answer != "" {
			// The server gets a ping, whose response is replaced. So a batch gets one array, and only one goroutine writes to the client.
			start := `{"jsonrpc":"2.0","id":` + message.Get("id")
			r.pending.Put(id, func(string) string { return start + `,"result":` + answer + "}" })
			return start + `,"method":"ping"}`
		}
	}
	if change != nil {
		r.pending.Put(id, func(response string) string { return editMember(response, "result", change) })
	}
	return raw
}

// call returns the request to pass on and the edit for its result, or else the result to answer it with.
func (r *relay) call(raw string, params Members) (_ string, _ edit, answer string) {
	request := Request{Tool: params.Text("name"), Arguments: []byte(params.Get("arguments")), Connection: r}
	rules := r.For(request.Tool)
	if request.Tool == PageTool && r.HasPages() {
		page, err := ReadPage(r.WithPages(r.ctx, request), request.Arguments)
		if err == nil || !r.serverPages.Load() {
			return "", nil, textResult(page, err)
		}
		// The handle may be the server's. Its page is held to the rules for all tools.
		rules = r.For("")
	}
	listed, _ := r.arguments.Load(request.Tool)
	arguments, _ := listed.(Arguments)
	rest, added, err := arguments.Take(request.Arguments)
	if err != nil {
		return "", nil, textResult("", err)
	}
	request.Added = added
	convert := func(result string) string { return rewrite(r.ctx, rules, request, result) }
	raw = editMember(raw, "params", func(own string) string {
		return editMember(own, "arguments", func(string) string { return string(rest) })
	})
	return raw, func(result string) string {
		if task := taskOf(Split(result)); task != "" {
			r.tasks.Put(task, convert)
			return r.inTask(result)
		}
		return convert(result)
	}, ""
}

func (r *relay) response(raw string) string {
	message := Split(raw)
	if message.Text("method") == "notifications/tasks" {
		return editMember(raw, "params", r.inTask)
	}
	// The server numbers its own requests, so their ids say nothing of the client's.
	change := r.pending.Get(idOf(message))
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
