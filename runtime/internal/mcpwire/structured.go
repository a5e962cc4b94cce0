package mcpwire

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
)

// structuredJSON returns the JSON of structured content without space, or "" if there is none.
func (c *call) structuredJSON(structured any) (string, error) {
	if raw, isRaw := structured.(json.RawMessage); isRaw {
		// Mostly it is the value of a text, which has been minified already.
		if i := slices.IndexFunc(c.parts, func(p *part) bool { return p.json == string(raw) }); i >= 0 {
			return c.parts[i].json, nil
		}
		if value, _ := minify(string(raw)); value != "" {
			return value, nil
		}
	}
	data, err := json.Marshal(structured)
	if string(data) == "null" {
		return "", nil
	}
	return string(data), err
}

// asStructured returns the values of a result that has only text as structured content for programs, or nil if it has none.
func (c *call) asStructured() any {
	switch values := slices.DeleteFunc(slices.Clone(c.parts), func(p *part) bool { return p.verbatim || !json.Valid([]byte(p.json)) }); len(values) {
	case 0:
		return nil
	case 1:
		return json.RawMessage(asObject(values[0].json))
	default:
		return json.RawMessage(asObject(listOf(values)))
	}
}

// partsRepeat reports whether the parts say all that the JSON of structured content does.
func (c *call) partsRepeat(structured string) bool {
	if slices.ContainsFunc(c.parts, func(p *part) bool { return p.json == structured }) {
		return true // the usual case, and far cheaper to see than equal values
	}
	value := valueOf(structured)
	members, isObject := value.(map[string]any)
	// An object of nulls is what go-sdk makes of a handler that has no output.
	if isObject && !slices.ContainsFunc(slices.Collect(maps.Values(members)), func(member any) bool { return member != nil }) {
		return true
	}
	// Structured content has to be an object, so servers wrap any other value as its one member. A number or
	// a boolean may mean nothing without that name, unless it is the one that SDKs choose, and only the name tells a failure.
	for name, member := range members {
		_, isNumber := member.(json.Number)
		_, isBool := member.(bool)
		if len(members) == 1 && !namesFailure(name) && (!isNumber && !isBool || name == "result") && c.partsSay(member) {
			return true
		}
	}
	return c.partsSay(value)
}

// partsSay reports whether a value is that of one part, or a list with one part for each element.
func (c *call) partsSay(value any) bool {
	says := func(p *part, value any) bool {
		// A decoded string has U+FFFD for each byte that is not UTF-8, as the runes of a text do.
		s, isString := value.(string)
		return isString && (s == p.own || s == string([]rune(p.own))) || value != nil && holds(p.own, value)
	}
	elements, _ := value.([]any)
	return slices.ContainsFunc(c.parts, func(p *part) bool { return says(p, value) }) || len(elements) > 0 && slices.EqualFunc(c.parts, elements, says)
}

// holds reports whether a text is the JSON of a value, or of one that float64s round to it. go-sdk passes
// structured content through those, so that 1.0 comes again as 1, and 9007199254740993 as 9007199254740992.
func holds(text string, value any) bool {
	var rounded any
	return reflect.DeepEqual(valueOf(text), value) || json.Unmarshal([]byte(text), &rounded) == nil && reflect.DeepEqual(valueOf(Marshal(rounded)), value)
}
