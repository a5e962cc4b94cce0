package mcpoptiontest

import (
	"encoding/json"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func primer(s scene) {
	s = s.start(Tool{Options: keyed})
	s.equal("instructions", s.server.Connect(s.T).Instructions, mcptool.Primer(keyed...))
	s = s.start(Tool{}, mcptool.JSON())
	s.equal("instructions under the switch", s.server.Connect(s.T).Instructions, "")
}

// app checks that a widget gets what it would have got, also before any client has listed its tool.
func app(s scene) {
	s = s.start(Tool{Meta: args{"ui": args{"resourceUri": "ui://issues"}}, Options: choices}, budget)
	r, want := s.result(toolName, nil), listing(30)
	var text Listing
	s.must(json.Unmarshal([]byte(r.Content[0].Text), &text))
	s.equal("text", text, want)
	s.equal("has structured content", r.StructuredContent != nil, s.way == Structured)
	listed := s.listed(toolName)
	s.equal("output schema", jsonOf(listed.OutputSchema.Properties), `{"issues":{"type":"array"}}`)
	s.equal("arguments", len(listed.InputSchema.Properties), 1)
}

func document(s scene) {
	s = s.start(Tool{Input: []byte(strict(`,"path":{"type":"string"}`)), TakesMap: true})
	file, err := json.MarshalIndent(listing(30), "", "  ")
	s.must(err)
	s.returns(Listing{}, string(file))
	s.equal("a file", s.text(toolName, args{"path": "issues.json"}), string(file))
	s.equal("a directory", s.decode("gcf", s.text(toolName, args{"path": "issues"})), listing(30))
}

// outputSchema checks that the server still validates the structured content that is dropped.
func outputSchema(s scene) {
	s = s.start(Tool{})
	s.returns(Listing{}, "") // null is no array
	got, err := s.client.Call(s.Context(), toolName, nil)
	s.equal("an output against its schema is refused", err != nil || strings.Contains(jsonOf(got), `"isError":true`), true)
}
