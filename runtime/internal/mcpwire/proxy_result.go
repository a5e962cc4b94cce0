package mcpwire

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// explained adds the primer to the result that has the server's instructions.
func (r *relay) explained(raw string) string {
	result := Split(raw)
	if own := result.Text("instructions"); raw[0] == '{' && r.Instructions(own) != own {
		return result.With("instructions", Marshal(r.Instructions(own))).Object()
	}
	return raw
}

// listed returns what is sent for one page of the list of tools. The page tool is on the first, since
// clients differ on whether an empty cursor ends the list.
func (r *relay) listed(list string, isFirst bool) string {
	sent := editMember(list, "tools", func(tools string) string {
		if tools = editElements(tools, r.listedTool); isFirst && r.HasPages() && tools[0] == '[' {
			return append(Split(tools), Member{Value: PageToolJSON}).Array()
		}
		return tools
	})
	if Split(list).Get("nextCursor") == "" {
		r.EndOfList()
	}
	return sent
}

func (r *relay) listedTool(raw string) string {
	tool := Split(raw)
	name := tool.Text("name")
	if name == PageTool && r.HasPages() {
		r.serverPages.Store(true)
		return ""
	}
	rules := r.Listed(name, json.RawMessage(tool.Get("_meta")))
	if rules.DropsStructured() {
		raw = editMember(raw, "outputSchema", func(string) string { return "" })
	}
	if !rules.AddsArguments() {
		return raw
	}
	return editMember(raw, "inputSchema", func(own string) string {
		arguments := rules.Arguments(json.RawMessage(own))
		schema, err := arguments.AddTo(json.RawMessage(own))
		if err != nil {
			return own
		}
		r.arguments.Store(name, arguments)
		return string(schema)
	})
}

// taskOf returns the id of the task that a result stands for, or "". Up to protocol 2025-11-25 it is in a member.
func taskOf(result Members) string {
	if result.Text("resultType") == "task" {
		return result.Text("taskId")
	}
	return Split(result.Get("task")).Text("taskId")
}

// taskResult returns what is sent for the result of a task, which may have started before the proxy did.
func (r *relay) taskResult(id, result string) string {
	if convert := r.tasks.Get(id); convert != nil {
		return convert(result)
	}
	rules, err := r.ForUnknown()
	if err != nil {
		return textResult("", err)
	}
	return rewrite(r.ctx, rules, Request{Connection: r}, result)
}

// inTask converts the result that the state of a task has once that is complete.
func (r *relay) inTask(task string) string {
	return editMember(task, "result", func(result string) string { return r.taskResult(Split(task).Text("taskId"), result) })
}

// rewrite returns what is sent for the result of a tool. One that asks for input is no answer yet.
func rewrite(ctx context.Context, rules *Rules, request Request, raw string) string {
	result := Split(raw)
	kind, content := result.Text("resultType"), result.Get("content")
	if rules == nil || kind != "" && kind != "complete" || result.Get("inputRequests")+result.Get("requestState") != "" || content != "" && content[0] != '[' {
		return raw
	}
	own := Result[Member]{Content: Split(content), Meta: json.RawMessage(result.Get("_meta")), IsError: result.Get("isError") == "true"}
	if structured := result.Get("structuredContent"); structured != "" {
		own.Structured = json.RawMessage(structured)
	}
	sent, err := Blocks[Member](swapText).Reply(ctx, rules, request, own)
	structured, _ := sent.Structured.(json.RawMessage)
	switch {
	case err != nil:
		sent.Content, structured, result = Members{{Value: textBlock(err.Error())}}, nil, result.With("isError", "true")
	case slices.Equal(sent.Content, own.Content) && string(structured) == result.Get("structuredContent"):
		return raw
	}
	return result.With("content", Members(sent.Content).Array()).With("structuredContent", string(structured)).Object()
}

// swapText is a [Blocks].
func swapText(content Member, text string) (_ Member, old string) {
	var quoted string
	swap := func(own string) string {
		quoted = own
		return Marshal(text)
	}
	switch Split(content.Value).Text("type") {
	case "text":
		content.Value = editMember(content.Value, "text", swap)
	case "resource":
		content.Value = editMember(content.Value, "resource", func(resource string) string { return editMember(resource, "text", swap) })
	default:
		content.Value = textBlock(text)
	}
	// Decoding gives U+FFFD for half a surrogate pair or a stray byte. As invalid UTF-8 the text has no GCF
	// form, so its block stays as it is, unless a selection or a budget has to write it again.
	if old = unquote(quoted); strings.Contains(old, "\ufffd") {
		if _, _, err := scalar.ScanQuoted(quoted, false); err != nil || !utf8.ValidString(quoted) {
			old = strings.ReplaceAll(old, "\ufffd", "\xff")
		}
	}
	return content, old
}

func textBlock(text string) string { return `{"type":"text","text":` + Marshal(text) + "}" }

// textResult returns a result of one block: the text, or the error if there is one.
func textResult(text string, err error) string {
	end := "}"
	if err != nil {
		text, end = err.Error(), `,"isError":true}`
	}
	return `{"content":[` + textBlock(text) + `],"resultType":"complete"` + end
}
