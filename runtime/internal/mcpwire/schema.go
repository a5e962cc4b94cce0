package mcpwire

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// Arguments returns those to add to a tool with the given input schema. A name that the schema has
// anywhere gets the prefix gcf_, and so does a common word if the schema takes any name.
func (r *Rules) Arguments(schema any) Arguments {
	all, text := r.wanted(), Marshal(schema)
	root := Split(text)
	others := root.Get("additionalProperties")
	open := root.Get("patternProperties") != "" || others != "" && others != "false"
	// The schema of a property is an object or a boolean, which tells it from a keyword such as "format":"date".
	declares := func(name string) bool {
		return strings.Contains(text, `"`+name+`":{`) || strings.Contains(text, `"`+name+`":true`) || strings.Contains(text, `"`+name+`":false`)
	}
	for i := range all {
		for a := &all[i]; !a.Shared && declares(a.Name) || open && (a.Name == chosenFields || a.Name == chosenFormat); {
			a.Name = "gcf_" + a.Name
		}
	}
	return all
}

// AddTo returns the JSON of an input schema, with each argument after its own unless it is among them.
func (all Arguments) AddTo(schema any) (json.RawMessage, error) {
	text := Marshal(schema)
	// The root may leave the arguments to a definition, and that to another. Each gets them in a copy,
	// since the values nested in an argument may have the same definition.
	const mostRefs = 8 // they may form a cycle
	defs := Split(Split(text).Get("$defs"))
	var extend func(part Members, refs int) Members
	extend = func(part Members, refs int) Members {
		properties := Split(part.Get("properties"))
		for _, a := range all {
			properties = properties.With(a.Name, cmp.Or(properties.Get(a.Name), string(a.Schema)))
		}
		if next := definition(text, part.Text("$ref")); next != nil && refs < mostRefs {
			name := fmt.Sprint("gcf_arguments_", refs)
			extended := extend(next.With("$id", "").With("$anchor", ""), refs+1) // those would name the original too
			defs, part = defs.With(name, extended.Object()), part.With("$ref", Marshal("#/$defs/"+name))
		}
		return part.With("properties", properties.Object())
	}
	root := extend(Split(text), 0)
	if defs != nil {
		root = root.With("$defs", defs.Object())
	}
	if extended := []byte(root.Object()); strings.HasPrefix(text, "{") && json.Valid(extended) {
		return extended, nil
	}
	return nil, errors.New("the input schema and its properties must be objects")
}

// definition returns the members of what ref points to within a schema.
func definition(schema, ref string) Members {
	pointer, local := strings.CutPrefix(ref, "#/")
	pointer, err := url.PathUnescape(pointer)
	if !local || err != nil {
		return nil
	}
	for step := range strings.SplitSeq(pointer, "/") {
		schema = Split(schema).Get(strings.NewReplacer("~1", "/", "~0", "~").Replace(step))
	}
	return Split(schema)
}
