package reply

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

const packRootProperty = `"pack_root":{"type":"string","description":"The pack_root or new_root of this tool's last result, if you still have that result. The answer is then only what has changed."}`

// packRoot returns the root that the client has echoed. One that is no string is as good as unknown.
func (c *Call[In, Out]) packRoot() string {
	var arguments struct {
		PackRoot string `json:"pack_root"`
	}
	if c.request.Arguments(&arguments) != nil {
		return ""
	}
	return arguments.PackRoot
}

// WithPackRoot returns the JSON of an input schema, with the optional argument pack_root after the
// others unless it is among them.
func WithPackRoot(schema any) (json.RawMessage, error) {
	data, err := json.Marshal(schema)
	if err != nil {
		return nil, fmt.Errorf("input schema: %w", err)
	}
	var keywords, properties map[string]json.RawMessage
	if json.Unmarshal(data, &keywords) != nil || keywords == nil {
		return nil, errors.New("the input schema is not an object")
	}
	declared := keywords["properties"]
	if declared != nil && json.Unmarshal(declared, &properties) != nil {
		return nil, errors.New("the properties of the input schema are not an object")
	}
	if properties["pack_root"] != nil {
		return data, nil
	}
	// Spliced as text, which keeps the order in which a model is shown the arguments.
	start := []byte("{")
	if len(properties) > 0 {
		start = append(bytes.TrimSuffix(declared, []byte("}")), ',')
	}
	keywords["properties"] = append(start, packRootProperty+"}"...)
	return json.Marshal(keywords)
}
