package proxy

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
)

func (r *Relay) withoutSchemas(list []byte) []byte {
	return parseObject(list).editing(list, "tools", eachElement(func(raw []byte) []byte {
		tool := parseObject(raw)
		if !tool.has("outputSchema") || !r.Converter.For(tool.text("name")).DropsStructured() {
			return raw
		}
		return tool.without("outputSchema").encode()
	}))
}

// isNoAnswer reports whether a result is an error, asks for input, or is the handle of a task.
func isNoAnswer(result object) bool {
	kind := result.text("resultType")
	return result == nil || kind != "" && kind != "complete" || string(result.get("isError")) == "true" ||
		slices.ContainsFunc([]string{"inputRequests", "requestState", "task"}, result.has)
}

// rewrite returns what is sent for the result of a tool.
func rewrite(ctx context.Context, rules *reply.Rules, tool string, raw []byte) []byte {
	result := parseObject(raw)
	var blocks []json.RawMessage
	if isNoAnswer(result) || result.has("content") && json.Unmarshal(result.get("content"), &blocks) != nil {
		return raw
	}
	var own []string
	var places []int
	for i, content := range blocks {
		if block := parseObject(content); block.text("type") == "text" {
			own, places = append(own, block.text("text")), append(places, i)
		}
	}
	var structured any
	if rules.DropsStructured() && result.has("structuredContent") {
		structured = result.get("structuredContent")
		result = result.without("structuredContent")
	}
	texts, err := rules.Rewrite(ctx, tool, own, structured)
	if err != nil {
		content := enclose('[', []json.RawMessage{textBlock(err.Error())}, ']')
		return result.with("content", content).with("isError", []byte("true")).encode()
	}
	if structured == nil && slices.Equal(texts, own) {
		return raw
	}
	for i, text := range texts {
		switch {
		case i >= len(own):
			blocks = append(blocks, textBlock(text))
		case text != own[i]:
			blocks[places[i]] = parseObject(blocks[places[i]]).with("text", quote(text)).encode()
		}
	}
	return result.with("content", enclose('[', blocks, ']')).encode()
}

func textBlock(text string) []byte {
	return object{{"type", quote("text")}, {"text", quote(text)}}.encode()
}
