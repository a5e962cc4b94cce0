package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// toGraph reads doc by way of its generic payload. Unlike encoding/json, that refuses a repeated
// member, so nothing is lost unnoticed.
func toGraph(generic []byte, doc document, opts []gcf.Option) (payload []byte, _ error) {
	var g *graph.Payload
	err := gcf.Unmarshal(generic, &g, append(opts, gcf.DisallowUnknownFields())...)
	if err == nil && g == nil {
		return nil, errors.New("null is not a graph; give an object with symbols and edges")
	}
	if err == nil {
		payload, err = gcf.Marshal(g, opts...)
	}
	failure, ok := errors.AsType[*gcf.Error](err)
	if !ok {
		return payload, err
	}
	// The user has no Go type, and encode no lenient mode.
	switch {
	case failure.Code == gcf.CodeUnknownField:
		failure.Problem = "the graph profile has no such member"
	case failure.Option == "gcf.Lenient":
		failure.Remedy, failure.Option = "", ""
	}
	// The position is in text that the user has not seen. The path holds for the JSON too.
	p := problemOf(err)
	p.position = position{}
	if failure.Path != "" {
		p.position = locate(doc.text, failure.Path)
	}
	return nil, p
}

// locate returns where the value at a path such as symbols[1].kind starts in valid JSON, or else
// the closest value around it.
func locate(text []byte, path string) position {
	tokens := json.NewDecoder(bytes.NewReader(text))
	for path = "." + path; ; {
		start := len(text) - len(bytes.TrimLeft(text[tokens.InputOffset():], whitespace+",:"))
		var found bool
		path, found = descend(tokens, path)
		if !found {
			return positionAt(text, start)
		}
	}
}

// descend moves into the next value, up to the child that path starts with.
func descend(tokens *json.Decoder, path string) (rest string, found bool) {
	opening, _ := tokens.Token()
	if _, container := opening.(json.Delim); !container {
		return "", false
	}
	for i := 0; tokens.More(); i++ {
		step := fmt.Sprintf("[%d]", i)
		if opening == json.Delim('{') {
			key, _ := tokens.Token()
			step = fmt.Sprint(".", key)
		}
		if rest, ok := strings.CutPrefix(path, step); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			return rest, true
		}
		if tokens.Decode(new(json.RawMessage)) != nil {
			break
		}
	}
	return "", false
}
