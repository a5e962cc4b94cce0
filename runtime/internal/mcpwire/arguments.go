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

// The usual names of the arguments. The fourth is header.TokenField.
const chosenFields, chosenFormat, packRoot = "fields", "format", "pack_root"

// schemas has that of each argument, by its usual name. Each has one plain type, since Gemini refuses a list of
// them. Models often write null all the same, so that is removed before the server checks the call.
var schemas = map[string]string{
	chosenFields:      `{"type":"array","items":{"type":"string"},"description":"Return only these members of the result. A path is names joined by dots, and passes through lists: items.user.login."}`,
	chosenFormat:      `{"type":"string","enum":["gcf","json"],"description":"The format of the result. Leave it out unless you need JSON."}`,
	packRoot:          `{"type":"string","description":"The pack_root or new_root of this tool's last result, if you still have that result. The answer is then only what has changed."}`,
	header.TokenField: `{"type":"string","description":"The latest seen_token that any tool of this server gave you, if you still have the results up to it. What they hold is then not repeated."}`,
}

// Argument is an optional one that is added to a tool.
type Argument struct {
	Name, usual string
	Schema      json.RawMessage
	Shared      bool // it reaches the handler too
}

// Arguments are those that are added to one tool.
type Arguments []Argument

// wanted returns the arguments that the settings ask for, under their usual names. A typed handler may
// declare and read pack_root itself.
func (r *Rules) wanted() (all Arguments) {
	s := &cmp.Or(r, &Rules{}).settings
	for i, asked := range []bool{s.Fields, s.Format, s.Deltas, s.Deltas || s.Session} {
		if name := [...]string{chosenFields, chosenFormat, packRoot, header.TokenField}[i]; asked {
			all = append(all, Argument{name, name, []byte(schemas[name]), name == packRoot && r.server.kind == typed})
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
		if want := added.read(a.usual, value); want != "" {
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

// read takes the JSON of an argument, or "" if that is absent. If it cannot, it says what the value must be.
func (a *Added) read(usual, value string) (want string) {
	// A root or a token that is no string is as good as unknown.
	switch text := unquote(value); {
	case usual == packRoot:
		a.PackRoot = text
	case usual == header.TokenField:
		a.Token = header.Token(text)
	case usual == chosenFields:
		return a.readFields(value)
	case slices.Contains([]string{"", `""`}, value) || strings.EqualFold(text, formatGCF) || strings.EqualFold(text, formatJSON):
		a.Format = strings.ToLower(text)
	default:
		return `"gcf" or "json"`
	}
	return ""
}

func (a *Added) readFields(value string) (want string) {
	const mostSteps = 1000 // of all paths together, which bounds the time that matching takes
	var paths []string
	// Some hosts send every argument as a string, and some models join the paths by commas.
	if list, _ := minify(unquote(value)); list != "" {
		value = list
	} else if value == "" || value[0] == '"' {
		value = Marshal(strings.Split(unquote(value), ","))
	}
	err := json.Unmarshal([]byte(value), &paths)
	for _, path := range paths {
		if path = strings.TrimSpace(path); path != "" {
			a.Fields = append(a.Fields, path)
		}
	}
	if steps := strings.Split(strings.Join(a.Fields, "."), "."); err != nil || a.Fields != nil && slices.Contains(steps, "") || len(steps) > mostSteps {
		return fmt.Sprintf(`a list of paths, such as ["id","user.login"]: names joined by single dots, with %d names at most`, mostSteps)
	}
	return ""
}
