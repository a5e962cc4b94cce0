package reply

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// PackRoot is the argument that names a client's last result, and PackRootSchema is its schema. Models
// often write null for an optional argument.
const (
	PackRoot       = "pack_root"
	PackRootSchema = `{"type":["string","null"],"description":"The pack_root or new_root of this tool's last result, if you still have that result. The answer is then only what has changed."}`
)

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

// object is a JSON object whose members keep their text.
type object = map[string]json.RawMessage

// WithPackRoot returns the JSON of an input schema, with the optional argument pack_root after the
// others unless it is among them.
func WithPackRoot(schema any) (json.RawMessage, error) {
	data, err := json.Marshal(schema)
	if err != nil {
		return nil, fmt.Errorf("input schema: %w", err)
	}
	var root object
	if json.Unmarshal(data, &root) != nil || root == nil {
		return nil, errors.New("the input schema is not an object")
	}
	// The root may leave the arguments to a definition, and that to another. Each gets the argument
	// in a copy, since the values nested in an argument may have the same definition.
	copies, followed := map[string]object{}, map[string]bool{}
	for part := root; part != nil; {
		if err := addPackRoot(part); err != nil {
			return nil, err
		}
		var ref string
		if json.Unmarshal(part["$ref"], &ref) != nil || followed[ref] {
			break
		}
		followed[ref] = true
		next := definition(data, ref)
		if next != nil {
			name := fmt.Sprint("arguments_with_pack_root_", len(copies))
			part["$ref"], copies[name] = json.RawMessage(`"#/$defs/`+name+`"`), next
		}
		part = next
	}
	if len(copies) > 0 {
		all := map[string]any{}
		var defined object
		_ = json.Unmarshal(root["$defs"], &defined) // there may be none
		for name, text := range defined {
			all[name] = text
		}
		for name, part := range copies {
			all[name] = part
		}
		root["$defs"], _ = json.Marshal(all) // made of valid JSON
	}
	return json.Marshal(root)
}

func addPackRoot(schema object) error {
	var properties object
	declared := schema["properties"]
	if declared != nil && json.Unmarshal(declared, &properties) != nil {
		return errors.New("the properties of the input schema are not an object")
	}
	if properties[PackRoot] != nil {
		return nil
	}
	// Spliced as text, which keeps the order in which a model is shown the arguments.
	start := []byte("{")
	if len(properties) > 0 {
		start = append(bytes.TrimSuffix(declared, []byte("}")), ',')
	}
	schema["properties"] = append(start, `"`+PackRoot+`":`+PackRootSchema+"}"...)
	return nil
}

// definition returns a copy of the object that ref points to within schema, or nil.
func definition(schema json.RawMessage, ref string) (found object) {
	pointer, local := strings.CutPrefix(ref, "#/")
	pointer, err := url.PathUnescape(pointer)
	if !local || err != nil {
		return nil
	}
	for step := range strings.SplitSeq(pointer, "/") {
		var members object
		_ = json.Unmarshal(schema, &members) // what is no object has no members
		schema = members[strings.NewReplacer("~1", "/", "~0", "~").Replace(step)]
	}
	_ = json.Unmarshal(schema, &found)
	// These would name the original too.
	delete(found, "$id")
	delete(found, "$anchor")
	return found
}
