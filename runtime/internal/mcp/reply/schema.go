package reply

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// object is a JSON object whose members keep their text.
type object = map[string]json.RawMessage

// propertyNames returns those of all properties in a schema, at any depth, and whether it says that its
// root takes other names too.
func propertyNames(schema any) (names map[string]bool, others bool) {
	var decoded any
	data, _ := json.Marshal(schema) // AddTo reports what is wrong with it
	_ = json.Unmarshal(data, &decoded)
	names = map[string]bool{}
	root, _ := decoded.(map[string]any)
	others = root["patternProperties"] != nil || root["additionalProperties"] != nil && root["additionalProperties"] != false
	for open := []any{decoded}; len(open) > 0; open = open[1:] {
		switch part := open[0].(type) {
		case []any:
			open = append(open, part...)
		case map[string]any:
			properties, _ := part["properties"].(map[string]any)
			for name := range properties {
				names[name] = true
			}
			open = slices.AppendSeq(open, maps.Values(part))
		}
	}
	return names, others
}

// AddTo returns the JSON of an input schema, with each argument after its own unless it is among them.
func (all Arguments) AddTo(schema any) (json.RawMessage, error) {
	data, err := json.Marshal(schema)
	if err != nil {
		return nil, fmt.Errorf("input schema: %w", err)
	}
	var root object
	if json.Unmarshal(data, &root) != nil || root == nil {
		return nil, errors.New("the input schema is not an object")
	}
	// The root may leave the arguments to a definition, and that to another. Each gets them
	// in a copy, since the values nested in an argument may have the same definition.
	copies, followed := map[string]object{}, map[string]bool{}
	for part := root; part != nil; {
		if err := all.addTo(part); err != nil {
			return nil, err
		}
		var ref string
		if json.Unmarshal(part["$ref"], &ref) != nil || followed[ref] {
			break
		}
		followed[ref] = true
		next := definition(data, ref)
		if next != nil {
			name := fmt.Sprint("gcf_arguments_", len(copies))
			part["$ref"], copies[name] = json.RawMessage(`"#/$defs/`+name+`"`), next
		}
		part = next
	}
	if len(copies) > 0 {
		defs := map[string]any{}
		var defined object
		_ = json.Unmarshal(root["$defs"], &defined) // there may be none
		for name, text := range defined {
			defs[name] = text
		}
		for name, part := range copies {
			defs[name] = part
		}
		root["$defs"], _ = json.Marshal(defs) // made of valid JSON
	}
	return json.Marshal(root)
}

func (all Arguments) addTo(schema object) error {
	var properties object
	declared := schema["properties"]
	if declared != nil && json.Unmarshal(declared, &properties) != nil {
		return errors.New("the properties of the input schema are not an object")
	}
	// Spliced as text, which keeps the order in which a model is shown the arguments.
	text, separator := []byte("{"), ""
	if len(properties) > 0 {
		text, separator = bytes.TrimSuffix(declared, []byte("}")), ","
	}
	for _, a := range all {
		if properties[a.Name] == nil {
			text, separator = fmt.Appendf(text, "%s%q:%s", separator, a.Name, a.Schema), ","
		}
	}
	schema["properties"] = append(text, '}')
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
