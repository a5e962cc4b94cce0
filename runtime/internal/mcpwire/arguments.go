package mcpwire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// Added holds the values of the arguments that were added to a tool. One that is absent is zero.
type Added struct {
	PackRoot string
	Token    header.Token
	Fields   []string
	Format   string
}

// The values of Added.Format.
const (
	formatGCF  = "gcf"
	formatJSON = "json"
)

// Argument is an optional one that is added to a tool. Its schema has one plain type, since Gemini refuses
// a list of them. Models often write null all the same, so that is removed before the server checks the call.
type Argument struct {
	Name   string
	Schema json.RawMessage
	read   func(value json.RawMessage, into *Added) (want string)
	Shared bool // it reaches the handler too
}

// A root or a token that is no string is as good as unknown.
var (
	packRoot = Argument{
		Name:   "pack_root",
		Schema: []byte(`{"type":"string","description":"The pack_root or new_root of this tool's last result, if you still have that result. The answer is then only what has changed."}`),
		read:   func(value json.RawMessage, into *Added) string { _ = json.Unmarshal(value, &into.PackRoot); return "" },
	}
	seenToken = Argument{
		Name:   header.TokenField,
		Schema: []byte(`{"type":"string","description":"The latest seen_token that any tool of this server gave you, if you still have the results up to it. What they hold is then not repeated."}`),
		read:   func(value json.RawMessage, into *Added) string { _ = json.Unmarshal(value, &into.Token); return "" },
	}
	chosenFields = Argument{
		Name:   "fields",
		Schema: []byte(`{"type":"array","items":{"type":"string"},"description":"Return only these members of the result. A path is names joined by dots, and passes through lists: items.user.login."}`),
		read:   readFields,
	}
	chosenFormat = Argument{
		Name:   "format",
		Schema: []byte(`{"type":"string","enum":["gcf","json"],"description":"The format of the result. Leave it out unless you need JSON."}`),
		read:   readFormat,
	}
)

func readFields(value json.RawMessage, into *Added) (want string) {
	var joined string
	isString := json.Unmarshal(value, &joined) == nil
	if list, _ := minify(joined); list != "" { // some hosts send every argument as a string
		value, isString = []byte(list), false
	}
	switch {
	case isString:
		into.Fields = strings.Split(joined, ",")
	case json.Unmarshal(value, &into.Fields) != nil:
		return `a list of paths, such as ["id","user.login"]`
	}
	for i, path := range into.Fields {
		into.Fields[i] = strings.TrimSpace(path)
	}
	into.Fields = slices.DeleteFunc(into.Fields, func(path string) bool { return path == "" })
	const mostSteps = 1000 // of all paths together, which bounds the time that matching takes
	steps := strings.Split(strings.Join(into.Fields, "."), ".")
	if len(into.Fields) > 0 && slices.Contains(steps, "") || len(steps) > mostSteps {
		return fmt.Sprintf("paths of names joined by single dots, with %d names at most", mostSteps)
	}
	return ""
}

func readFormat(value json.RawMessage, into *Added) (want string) {
	err := json.Unmarshal(value, &into.Format)
	into.Format = strings.ToLower(into.Format)
	if err != nil || into.Format != "" && into.Format != formatGCF && into.Format != formatJSON {
		return `"gcf" or "json"`
	}
	return ""
}

// Arguments are those that are added to one tool.
type Arguments []Argument

// wanted returns the arguments that the settings ask for, under their usual names.
func (r *Rules) wanted() (all Arguments) {
	if r == nil {
		return nil
	}
	s := &r.settings
	for i, asked := range []bool{s.Fields, s.Format, s.Deltas, s.Deltas || s.Session} {
		if asked {
			all = append(all, [...]Argument{chosenFields, chosenFormat, packRoot, seenToken}[i])
		}
	}
	return all
}

// AddsArguments reports whether the tool's input schema changes.
func (r *Rules) AddsArguments() bool { return r.wanted() != nil }

// MayBeAdded reports whether the JSON of a call's arguments can hold one that was added. If it cannot,
// the tool's schema need not be looked up.
func (r *Rules) MayBeAdded(arguments json.RawMessage) bool {
	escaped := bytes.Contains(arguments, []byte(`\u00`))
	return slices.ContainsFunc(r.wanted(), func(a Argument) bool { return escaped || bytes.Contains(arguments, []byte(a.Name)) })
}

// Take reads the added arguments from the JSON of a call's, and returns the JSON without them. An
// error is for the client, as a tool error, and the handler must then not run.
func (all Arguments) Take(arguments json.RawMessage) (_ json.RawMessage, added Added, _ error) {
	if len(all) == 0 {
		return arguments, added, nil
	}
	given := Split(string(bytes.TrimSpace(arguments)))
	rest := given
	for _, a := range all {
		value := given.Get(a.Name)
		if want := a.read([]byte(cmp.Or(value, "null")), &added); want != "" {
			return nil, added, fmt.Errorf("the argument %s must be %s; the tool was not run", a.Name, want)
		}
		if !a.Shared || value == "" {
			rest = rest.With(a.Name, "")
		}
	}
	if len(rest) < len(given) {
		arguments = []byte(rest.Object())
	}
	return arguments, added, nil
}
