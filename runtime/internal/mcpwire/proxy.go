package mcpwire

import (
	"bufio"
	"context"
	"errors"
	"io"
	"slices"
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
	ctx    context.Context // for hooks
	client lockedWriter    // gets the server's lines, and the answers that the proxy gives itself

	pending   Waiting[edit] // for the responses to the client's requests, by their ids
	tasks     Waiting[edit] // for the results of tasks, by their ids
	arguments sync.Map      // from the name of a tool that was listed to its Arguments

	serverPages atomic.Bool // the server has listed a page tool of its own
}

// lockedWriter keeps the lines of two goroutines apart.
type lockedWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *lockedWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.to.Write(line)
}

// Relay is an mcptool.Relay.
func (c *Converter) Relay(ctx context.Context, client io.ReadWriter, server io.ReadWriteCloser) error {
	r := &relay{Converter: c, ctx: ctx, client: lockedWriter{to: client}}
	c.Open(r)
	defer c.Close(r)
	go func() {
		_ = copyLines(server, client, r.requests) // a server that stops reading has its exit status to say why
		_ = server.Close()
	}()
	return copyLines(&r.client, server, r.responses)
}

// copyLines applies change to each line that is one object or array, and drops it if that returns "". The line need
// not be valid JSON: some clients read NaN, or any depth, and what they read must have been selected from.
func copyLines(to io.Writer, from io.Reader, change edit) error {
	for lines := bufio.NewReader(from); ; {
		line, err := lines.ReadString('\n')
		if own, closed := firstContainer(trimmed(line)); closed && own == trimmed(line) {
			if sent := change(own); sent == "" {
				line = ""
			} else if sent != own {
				line = strings.Replace(line, own, sent, 1)
			}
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

// editMessages applies change to each message, whether it is alone on its line or in a batch.
func editMessages(line string, change edit) string {
	if line[0] == '[' {
		return editElements(line, change)
	}
	return change(line)
}

// requests returns what the server gets for a line of the client's. A call that the proxy answers itself does not
// wait for the server, which may be busy. Only in a batch does it, since that gets one array: the server is
// sent a ping in its place, and the response to that is replaced.
func (r *relay) requests(line string) string {
	return editMessages(line, func(raw string) string {
		passed, answer := r.request(raw)
		if answer == "" {
			return passed
		}
		start := `{"jsonrpc":"2.0","id":` + Split(raw).Get("id")
		response := start + `,"result":` + answer + "}"
		if line[0] == '[' {
			r.pending.Put(idOf(Split(raw)), func(string) string { return response })
			return start + `,"method":"ping"}`
		}
		_, _ = io.WriteString(&r.client, response+"\n") // the server's next line meets the same failure, which ends the relay
		return ""
	})
}

// request returns the message to pass on, or else the result to answer it with.
func (r *relay) request(raw string) (_, answer string) {
	message := Split(raw)
	params, id := Split(message.Get("params")), idOf(message)
	if id == "" {
		return raw, ""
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
		raw, change, answer = r.call(raw, params)
	}
	if change != nil {
		r.pending.Put(id, func(response string) string { return editMember(response, "result", change) })
	}
	return raw, answer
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

// responses returns what the client gets for a line of the server's.
func (r *relay) responses(line string) string { return editMessages(line, r.response) }

func (r *relay) response(raw string) string {
	message := Split(raw)
	if message.Text("method") == "notifications/tasks" {
		return editMember(raw, "params", r.inTask)
	}
	// A request of the server's may have the same id as one of the client's, and so may a line of its log.
	isOutcome := func(m Member) bool { return m.name() == "result" || m.name() == "error" }
	change := r.pending.Get(idOf(message))
	if change == nil || !slices.ContainsFunc(message, isOutcome) {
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
