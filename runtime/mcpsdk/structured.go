package mcpsdk

import (
	"encoding/json"
	"fmt"

	"github.com/google/jsonschema-go/jsonschema"
)

// outputSchema checks the structured content of a tool that keeps it. The SDK checks only an output that
// it is handed, and would then repeat a list as a block of JSON.
type outputSchema struct{ *jsonschema.Resolved }

// resolveOutput takes a tool's output schema in any of its forms. Nil accepts every value.
func resolveOutput(listed any) (s outputSchema, err error) {
	var schema jsonschema.Schema
	if listed != nil {
		_, err = throughJSON(listed, &schema)
	}
	if err == nil {
		s.Resolved, err = schema.Resolve(nil)
	}
	if err != nil {
		return s, fmt.Errorf("output schema: %w", err)
	}
	return s, nil
}

// content returns the structured content for an output. As in the SDK, a nil map is an empty object.
func (s outputSchema) content(out any) (json.RawMessage, error) {
	var value any
	data, err := throughJSON(out, &value)
	if err == nil && value == nil && s.Schema().Type == "object" {
		data, value = []byte("{}"), map[string]any{}
	}
	if err == nil {
		err = s.Validate(value)
	}
	if err != nil {
		return nil, fmt.Errorf("the tool has run, but its output does not fit its schema: %w", err)
	}
	return data, nil
}

func throughJSON(from, to any) ([]byte, error) {
	data, err := json.Marshal(from)
	if err != nil {
		return nil, err
	}
	return data, json.Unmarshal(data, to)
}
