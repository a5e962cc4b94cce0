package mcpwire

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
)

// cutMember holds, in JSON, the line that tells a model what has been left out.
const cutMember = "_cut"

// selectMembers applies the server's selection and then the model's. A verbatim part is no exception, or
// the layout of a text or an argument of the model's would reveal what the server has left out.
func (c *call) selectMembers() error {
	if c.isError || c.config.Narrow == nil && len(c.Added.Fields) == 0 {
		return nil
	}
	var values []*part
	for _, p := range append(slices.Clip(c.parts), c.structured) {
		if p == nil {
			continue
		}
		err := p.mend()
		if err == nil {
			values, err = append(values, p), c.omitInWrapper(p)
		} else if !c.mustSelectFrom(p) {
			continue
		}
		if err != nil {
			return c.report(err)
		}
	}
	if len(values) == 0 || values[0].out != nil && len(c.Added.Fields) == 0 {
		return nil // encoding a typed value applies the server's selection
	}
	allowed, err := view(values, c.selection)
	chosen := allowed
	if err == nil && len(c.Added.Fields) > 0 {
		c.fields = slices.Concat(c.Added.Fields, failureNames(allowed))
		chosen, err = view(values, c.selection, gcf.Fields(c.fields...))
	}
	if err != nil {
		return c.report(err)
	}
	for i, p := range values {
		value := chosen[i].Value
		if p.verbatim {
			if whole, err := view(values[i : i+1]); err == nil && len(whole[0].Value) == len(value) {
				continue // it has lost nothing
			}
		}
		// Without the line of a server that has a budget of its own, its page would pass for the whole result.
		if Split(value).Get(cutMember) == "" {
			value = annotate(value, Split(p.json).Text(cutMember))
		}
		p.json, p.note, p.selected, p.verbatim = value, leftOut(allowed[i].Value, value), true, false
	}
	return nil
}

var endOfName = regexp.MustCompile(`"\s*:`)

// mustSelectFrom reports whether a part that is not valid JSON may hold what the server leaves out, and so cannot
// be sent: it starts with brackets that have the name of a member inside. Those of `[WARN]: "a.txt": missing` have none.
func (c *call) mustSelectFrom(p *part) bool {
	start, _ := firstContainer(p.json)
	return len(c.config.Selection.Without)+len(c.config.Selection.Fields) > 0 && endOfName.MatchString(start)
}

// omitInWrapper applies gcf.Without to a value that stands in an object only because it had to: as "result"
// in structured content, or as "value" beside the line of a server's own budget. Paths are written for the bare value.
func (c *call) omitInWrapper(p *part) error {
	members, name := Split(p.json), "value"
	if p == c.structured {
		name = "result"
	}
	own := members.Get(name)
	if own == "" || p != c.structured && members.Get(cutMember) == "" {
		return nil
	}
	left, err := view([]*part{{json: own}}, gcf.Without(c.config.Selection.Without...))
	if err == nil && len(left[0].Value) < len(own) {
		p.json, p.verbatim = members.With(name, left[0].Value).Object(), false
	}
	return err
}

// mend fails unless a part holds a typed value or JSON. If GCF refuses that JSON, it becomes what most programs
// would read: the last value of a repeated key, and U+FFFD for half a character.
func (p *part) mend() error {
	if p.out != nil {
		return nil
	}
	if _, err := gcf.FromJSON([]byte(p.json), gcf.Dense()); err == nil || !json.Valid([]byte(p.json)) {
		return err
	}
	p.json, p.verbatim = Marshal(valueOf(p.json)), false
	return nil
}

// view returns the JSON of each part's value, as GCF shows it under a selection. They are encoded as one list,
// so that a path need match only in some, and a graph is a value like any other. The dense profile takes any number.
// Each part must be valid on its own, or the list could have other elements than the parts.
func view(parts []*part, opts ...gcf.Option) (_ Members, err error) {
	var payload []byte
	opts = append(opts, gcf.Dense())
	if parts[0].out != nil {
		payload, err = gcf.Marshal([]any{parts[0].out.value}, opts...)
	} else {
		payload, err = gcf.FromJSON([]byte(listOf(parts)), opts...)
	}
	if err == nil {
		payload, err = gcf.ToJSON(payload)
	}
	return Split(string(payload)), err
}

// listOf returns the JSON of the list of the parts' values.
func listOf(parts []*part) string {
	return "[" + join(parts, ",", func(p *part) string { return p.json }) + "]"
}

// failureNames returns the members of the values, or of their rows, that may report a failure. A model
// that does not ask for them would take a failed search for an empty one.
func failureNames(values Members) (names []string) {
	for _, m := range values {
		if m.Key == "" {
			names = append(names, failureNames(Split(m.Value))...)
		} else if namesFailure(m.name()) {
			names = append(names, m.name())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func namesFailure(name string) bool {
	return strings.EqualFold(name, "error") || strings.EqualFold(name, "errors")
}

// leftOut returns a line that names the members of an object which the model has not chosen, or "".
func leftOut(allowed, chosen string) string {
	const most = 30
	var names []string
	kept := map[string]bool{"": true} // an element has no name
	for _, m := range Split(chosen) {
		kept[m.Key] = true
	}
	for _, m := range Split(allowed) {
		if !kept[m.Key] {
			names = append(names, fit.Describe(m.name(), ""))
		}
	}
	if len(names) > most {
		names = append(names[:most], "and more")
	}
	if names == nil {
		return ""
	}
	return "Not selected: " + strings.Join(names, ", ") + "."
}

// annotate gives a payload or JSON a line for the model, unless that is empty. In GCF it is a comment. In
// JSON it is the first member of the object, or of one around any other value.
func annotate(text, line string) string {
	const start = `{"` + cutMember + `":`
	switch quoted := Marshal(line); {
	case line == "":
		return text
	case strings.HasPrefix(text, "GCF "):
		return strings.Replace(text, "\n", "\n# "+line+"\n", 1)
	case strings.HasPrefix(text, start+`"`):
		return start + quoted[:len(quoted)-1] + " " + text[len(start+`"`):]
	case text == "{}":
		return start + quoted + "}"
	case text[0] == '{' && Split(text).Get(cutMember) == "":
		return start + quoted + "," + text[1:]
	default:
		return start + quoted + `,"value":` + text + "}"
	}
}
