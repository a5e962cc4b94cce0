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
func (r *Relay) explained(raw string) string {
	result := Split(raw)
	if own := result.Text("instructions"); raw[0] == '{' && r.converter.Instructions(own) != own {
		return result.With("instructions", Marshal(r.converter.Instructions(own))).Object()
	}
	return raw
}

// listed returns what is sent for one page of the list of tools. The page tool is on the first, since
// clients differ on whether an empty cursor ends the list.
func (r *Relay) listed(list string, isFirst bool) string {
	sent := editMember(list, "tools", func(tools string) string {
		if tools = editElements(tools, r.listedTool); isFirst && r.converter.HasPages() && tools[0] == '[' {
			return append(Split(tools), Member{Value: PageToolJSON}).Array()
		}
		return tools
	})
	if Split(list).Get("nextCursor") == "" {
		r.converter.EndOfList()
	}
	return sent
}

func (r *Relay) listedTool(raw string) string {
	tool := Split(raw)
	name := tool.Text("name")
	if name == PageTool && r.converter.HasPages() {
		r.serverPages.Store(true)
		return ""
	}
	rules := r.converter.Listed(name, json.RawMessage(tool.Get("_meta")))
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

// forTask returns the edit for the result of a task, which may have started before the proxy did.
func (r *Relay) forTask(ctx context.Context, id string) edit {
	return r.tasks.Get(id, func(result string) string {
		rules, err := r.converter.ForUnknown()
		if err != nil {
			return textResult("", err)
		}
		return rewrite(ctx, rules, Request{Connection: r}, result)
	})
}

// inTask converts the result that the state of a task has once that is complete.
func (r *Relay) inTask(ctx context.Context, task string) string {
	return editMember(task, "result", r.forTask(ctx, Split(task).Text("taskId")))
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
	sent, err := blocks.Reply(ctx, rules, request, own)
	structured, _ := sent.Structured.(json.RawMessage)
	switch {
	case err != nil:
		sent.Content, structured, result = Members{withText(Member{}, err.Error())}, nil, result.With("isError", "true")
	case slices.Equal(sent.Content, own.Content) && string(structured) == result.Get("structuredContent"):
		return raw
	}
	return result.With("content", Members(sent.Content).Array()).With("structuredContent", string(structured)).Object()
}

var blocks = Blocks[Member]{Text: textOf, WithText: withText}

func textOf(content Member) (_ string, ok bool) {
	block := Split(content.Value)
	kind := block.Text("type")
	if kind == "resource" {
		block = Split(block.Get("resource"))
	}
	text, quoted := block.Text("text"), block.Get("text")
	// Decoding gives U+FFFD for half a surrogate pair or a stray byte. As invalid UTF-8 the text has no GCF
	// form, so its block stays as it is, unless a selection or a budget has to write it again.
	if strings.Contains(text, "\ufffd") {
		if _, _, err := scalar.ScanQuoted(quoted, false); err != nil || !utf8.ValidString(quoted) {
			text = strings.ReplaceAll(text, "\ufffd", "\xff")
		}
	}
	return text, (kind == "text" || kind == "resource") && text != ""
}

func withText(content Member, text string) Member {
	block := Split(content.Value)
	if resource := block.Get("resource"); resource != "" {
		return Member{Value: block.With("resource", Split(resource).With("text", Marshal(text)).Object()).Object()}
	}
	return Member{Value: block.With("type", `"text"`).With("text", Marshal(text)).Object()}
}

// textResult returns a result of one block: the text, or the error if there is one.
func textResult(text string, err error) string {
	end := "}"
	if err != nil {
		text, end = err.Error(), `,"isError":true}`
	}
	return `{"content":[` + withText(Member{}, text).Value + `],"resultType":"complete"` + end
}
