// Package proxy relays JSON-RPC messages, one to a line, between an MCP client and a server, and
// converts the results of the server's tools on the way.
package proxy

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
)

// Relay serves one connection. Its two methods run at the same time.
type Relay struct {
	Converter *reply.Converter

	pending sync.Map // from the id of a client's request to the edit of its result
}

// Requests copies the client's messages to the server.
func (r *Relay) Requests(ctx context.Context, server io.Writer, client io.Reader) error {
	return copyLines(server, client, func(message []byte) []byte {
		r.note(ctx, parseObject(message))
		return message
	})
}

// Responses copies the server's messages to the client.
func (r *Relay) Responses(client io.Writer, server io.Reader) error {
	return copyLines(client, server, r.answer)
}

func (r *Relay) note(ctx context.Context, message object) {
	id, hasID := idOf(message)
	if !hasID {
		return
	}
	switch message.text("method") {
	case "tools/list":
		r.pending.Store(id, edit(r.withoutSchemas))
	case "tools/call":
		tool := parseObject(message.get("params")).text("name")
		if rules := r.Converter.For(tool); rules != nil {
			r.pending.Store(id, edit(func(result []byte) []byte { return rewrite(ctx, rules, tool, result) }))
		}
	}
}

func (r *Relay) answer(raw []byte) []byte {
	message := parseObject(raw)
	id, hasID := idOf(message)
	// The server numbers its own requests, so their ids say nothing of the client's.
	if !hasID || message.has("method") {
		return raw
	}
	waiting, _ := r.pending.LoadAndDelete(id)
	change, ok := waiting.(edit)
	if !ok {
		return raw
	}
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

// copyLines applies change to each message, whether it is alone on its line or in a batch.
func copyLines(to io.Writer, from io.Reader, change edit) error {
	lines := bufio.NewReader(from)
	for {
		line, err := lines.ReadBytes('\n')
		if len(line) > 0 {
			if _, err := to.Write(editLine(line, change)); err != nil {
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

func editLine(line []byte, change edit) []byte {
	message := bytes.TrimSpace(line)
	if !json.Valid(message) {
		return line
	}
	if message[0] == '[' {
		change = eachElement(change)
	}
	sent := change(message)
	if bytes.Equal(sent, message) {
		return line
	}
	return bytes.Replace(line, message, sent, 1)
}
