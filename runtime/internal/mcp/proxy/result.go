package proxy

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// listed returns what is sent for a list of tools. The page tool ends its last page, unless the server has it.
func (r *Relay) listed(raw []byte) []byte {
	list := parseObject(raw)
	return list.editing(raw, "tools", func(own []byte) []byte {
		sent := eachElement(r.listedTool)(own)
		var tools []json.RawMessage
		if !r.converter.HasPages() || r.serverPages.Load() || list.text("nextCursor") != "" || json.Unmarshal(sent, &tools) != nil {
			return sent
		}
		return enclose('[', append(tools, json.RawMessage(reply.PageToolJSON)), ']')
	})
}

func (r *Relay) listedTool(raw []byte) []byte {
	tool := parseObject(raw)
	if tool.text("name") == reply.PageTool {
		r.serverPages.Store(true)
	}
	rules := r.converter.For(tool.text("name"))
	if tool.has("outputSchema") && rules.DropsStructured() {
		tool = tool.without("outputSchema")
		raw = tool.encode()
	}
	if !rules.AddsArguments() {
		return raw
	}
	arguments := rules.Arguments(tool.get("inputSchema"))
	schema, err := arguments.AddTo(tool.get("inputSchema"))
	if err != nil {
		return raw
	}
	r.arguments.Store(tool.text("name"), arguments)
	return tool.with("inputSchema", schema).encode()
}

// taskOf returns the id of the task that a result stands for, or "". Up to protocol 2025-11-25 it is in a member.
func taskOf(result object) string {
	if result.text("resultType") == "task" {
		return result.text("taskId")
	}
	return parseObject(result.get("task")).text("taskId")
}

// inTask converts the result that the state of a task has once that is complete.
func (r *Relay) inTask(raw []byte) []byte {
	task := parseObject(raw)
	return task.editing(raw, "result", r.tasks.Get(task.text("taskId"), unchanged))
}

// isNoAnswer reports whether a result is an error or asks for input.
func isNoAnswer(result object) bool {
	kind := result.text("resultType")
	return result == nil || kind != "" && kind != "complete" || string(result.get("isError")) == "true" ||
		slices.ContainsFunc([]string{"inputRequests", "requestState"}, result.has)
}

// rewrite returns what is sent for the result of a tool.
func rewrite(ctx context.Context, rules *reply.Rules, tool string, request reply.Request, raw []byte) []byte {
	result := parseObject(raw)
	var blocks []json.RawMessage
	if isNoAnswer(result) || result.has("content") && json.Unmarshal(result.get("content"), &blocks) != nil {
		return raw
	}
	var structured any
	if rules.DropsStructured() && result.has("structuredContent") {
		structured = result.get("structuredContent")
		result = result.without("structuredContent")
	}
	own := reply.Blocks(blocks, textOf)
	texts, err := rules.Rewrite(ctx, tool, request, own, structured)
	switch {
	case err != nil:
		for _, m := range textResult("", err) {
			result = result.with(m.name, m.value)
		}
		return result.encode()
	case structured == nil && slices.Equal(texts, reply.Texts(own, reply.Block.Text)):
		return raw
	}
	return result.with("content", enclose('[', reply.WithTexts(blocks, texts, textOf, withText), ']')).encode()
}

func textOf(content json.RawMessage) (_ string, ok bool) {
	block := parseObject(content)
	text := block.text("text")
	// Decoding gives U+FFFD for half a surrogate pair or a stray byte. As invalid UTF-8 the text has no GCF
	// form, so its block stays as it is, unless a selection or a budget has to write it again.
	if strings.Contains(text, "\ufffd") && !isUnicode(string(block.get("text"))) {
		text = strings.ReplaceAll(text, "\ufffd", "\xff")
	}
	return text, block.text("type") == "text"
}

// isUnicode reports whether a JSON string holds only whole characters.
func isUnicode(quoted string) bool {
	_, _, err := scalar.ScanQuoted(quoted, false)
	return err == nil && utf8.ValidString(quoted)
}

func withText(content json.RawMessage, text string) json.RawMessage {
	return parseObject(content).with("type", quote("text")).with("text", quote(text)).encode()
}

// textResult returns a result of one block: the text, or the error if there is one.
func textResult(text string, err error) object {
	if err != nil {
		return textResult(err.Error(), nil).with("isError", []byte("true"))
	}
	return object{{"content", enclose('[', []json.RawMessage{withText(nil, text)}, ']')}}
}
