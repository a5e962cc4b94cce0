package fit_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/tests/invented"
)

func checkValue(t *testing.T, payload []byte, want any) {
	t.Helper()
	wantJSON, err := json.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	got, err := gcf.ToJSON(payload, gcf.AllowCut())
	if err == nil {
		err = jsontest.Equal(got, wantJSON)
	}
	if err != nil {
		t.Fatalf("%v\n got: %s\nwant: %s", err, got, wantJSON)
	}
}

func code(err error) string {
	if e, ok := errors.AsType[*gcf.Error](err); ok {
		return e.Code
	}
	return ""
}

type member struct {
	Login    string   `json:"login"`
	URL      string   `json:"html_url"`
	Email    string   `json:"email,omitempty"`
	Boss     *member  `json:"boss,omitempty"`
	Teams    []member `json:"teams"`
	Password string   `gcf:"-"`
}

func TestSelection(t *testing.T) {
	const document = `{"total":2,"next":null,"items":[
		{"id":1,"user":{"login":"a","html_url":"u"},"labels":[{"name":"x","n":0}],"body":"","meta":{"tags":[]}},
		{"id":2,"user":null,"labels":[],"api_url":"v","draft":false}]}`
	for want, opts := range map[string][]gcf.Option{
		`{"total":2,"items":[{"id":1},{"id":2}]}`:                          {gcf.Fields("total", "items.id")},
		`{"items":[{"user":{"login":"a"}},{"user":null}]}`:                 {gcf.Fields("items.user.login")},
		`{"items":[{"labels":[{"name":"x"}]},{"labels":[]}]}`:              {gcf.Fields("items.labels.name")},
		`{"items":[{"user":{"html_url":"u"}},{"api_url":"v"}]}`:            {gcf.Fields("**.*_url")},
		`{"items":[{"user":{"login":"a"}},{}]}`:                            {gcf.Fields("items.*.login")},
		`{"total":2,"next":null}`:                                          {gcf.Without("items", "no.such.path"), gcf.Fields()},
		`{"items":[{"user":{"login":"a"}},{"user":null}]} `:                {gcf.Without("**.*_url"), gcf.Fields("items.user")},
		`{"items":[{"id":1},{"id":2}]}`:                                    {gcf.Fields("items.id", "items.user"), gcf.Fields("total", "items.id")},
		`{"items":[{"labels":[{"name":"x","n":0}]},{"draft":false}]}`:      {gcf.Fields("items", "next"), gcf.Without("items.id", "items.user.*", "**.api_url"), gcf.DropEmpty()},
		`{"total":2,"items":[{"id":1,"user":{"login":"a"}},{"id":2}]}`:     {gcf.Fields("t*l", "**.id", "**.login")},
		`{"items":[{"user":{"login":"a","html_url":"u"}},{"user":null}]} `: {gcf.Fields("items.user.**")},
	} {
		payload, err := gcf.FromJSON([]byte(document), opts...)
		if err != nil {
			t.Fatalf("%s: %v", want, err)
		}
		checkValue(t, payload, json.RawMessage(want))
	}
}

func TestElementsStay(t *testing.T) {
	for document, want := range map[string]string{
		`[{"id":1,"n":2},"timeout",{"id":3}]`: `[{"id":1},"timeout",{"id":3}]`,
		`[[1,2],{"id":1,"keys":["a"]},null]`:  `[[1,2],{"id":1},null]`,
	} {
		for _, opts := range [][]gcf.Option{{gcf.Fields("id")}, {gcf.Fields("**.id"), gcf.DropEmpty()}, {gcf.Without("n", "keys")}} {
			payload, err := gcf.FromJSON([]byte(document), opts...)
			inspect(t, payload, err)
			checkValue(t, payload, json.RawMessage(want))
		}
	}
	const tags = `[{"tags":[{"name":"a"}]},{"tags":["b","c"]}]`
	payload, err := gcf.FromJSON([]byte(tags), gcf.Fields("tags.name"), gcf.DropEmpty())
	inspect(t, payload, err)
	checkValue(t, payload, json.RawMessage(tags))
}

func TestPathsThatMatchNothing(t *testing.T) {
	rows := []member{{Login: "a", Teams: []member{}, Password: "secret"}}
	for _, c := range []struct {
		path, want string // want is empty where the path is no error
	}{
		{"logn", `no "logn"; the names at that place are login, email, boss, teams (`},
		{"Password", `no "Password"; the names at that place are login, email, boss, teams (`},
		{"login.first", "has no members"},
		{"*_id", `no "*_id"`},
		{"teams..login", "empty name"},
		{"", "empty name"},
		{"email", ""},
		{"boss.anything", ""},
		{"teams.anything", ""},
		{"**.anything", ""},
		{"html_url", ""},
	} {
		payload, err := gcf.Marshal(rows, gcf.Without("html_url"), gcf.Fields(c.path))
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) || strings.Contains(string(payload), "secret") {
			t.Errorf("%q: got %q, %v", c.path, payload, err)
		}
	}
	for document, want := range map[string]string{`[]`: "", `null`: "", `7`: gcf.CodeUnknownField, `[{"a":null},{"a":{"c":1}}]`: gcf.CodeUnknownField} {
		if _, err := gcf.FromJSON([]byte(document), gcf.Fields("a.b")); code(err) != want {
			t.Errorf("%s: got %v", document, err)
		}
	}
}

// fits reports whether a path, as its steps, selects the member with these names.
func fits(steps, names []string) bool {
	if len(steps) == 0 || len(names) == 0 {
		return len(steps) == len(names)
	}
	if steps[0] == "**" {
		return fits(steps[1:], names) || fits(steps, names[1:])
	}
	ok, _ := path.Match(strings.ReplaceAll(steps[0], "[", `\[`), names[0])
	return ok && fits(steps[1:], names[1:])
}

// selection is the rules of docs/smaller.md, applied to a decoded value.
type selection struct {
	fields, without [][]string
	dropEmpty       bool
}

// apply returns what is left of v, and whether that is worth keeping. whole says that Fields has selected all of it.
func (s selection) apply(v any, at []string, whole bool) (_ any, keep bool) {
	named := slices.ContainsFunc(s.fields, func(steps []string) bool { return len(steps) > len(at) && slices.Equal(steps[:len(at)], at) })
	switch v := v.(type) {
	case map[string]any:
		left := map[string]any{}
		for name, member := range v {
			here := append(slices.Clip(at), name)
			selects := func(steps []string) bool { return fits(steps, here) }
			if !slices.ContainsFunc(s.without, selects) {
				member, keep := s.apply(member, here, whole || slices.ContainsFunc(s.fields, selects))
				if text, _ := json.Marshal(member); keep && (!s.dropEmpty || !slices.Contains([]string{`null`, `""`, `[]`, `{}`}, string(text))) {
					left[name] = member
				}
			}
		}
		return left, whole || named
	case []any:
		left := []any{}
		for _, element := range v {
			element, _ = s.apply(element, at, whole)
			left = append(left, element)
		}
		return left, whole || named
	}
	return v, whole || named && v == nil
}

// somePath returns the names on a way into v.
func somePath(r *rand.Rand, v any) (names []string) {
	for range 1 + r.IntN(5) {
		if list, ok := v.([]any); ok && len(list) > 0 {
			v = list[r.IntN(len(list))]
		}
		object, _ := v.(map[string]any)
		var choices []string
		for name := range object {
			if name != "" {
				choices = append(choices, name)
			}
		}
		if len(choices) > 0 {
			slices.Sort(choices)
			names = append(names, choices[r.IntN(len(choices))])
			v = object[names[len(names)-1]]
		}
	}
	return names
}

func TestSelectionEqualsThatOfTheJSONValue(t *testing.T) {
	narrowed := 0
	for seed := range uint64(1000) {
		v, r := invented.Value(seed), rand.New(rand.NewPCG(seed, 2))
		s := selection{dropEmpty: r.IntN(2) == 0}
		var fields, without []string
		for range r.IntN(5) {
			switch steps := somePath(r, v); {
			case len(steps) == 0:
			case r.IntN(2) == 0:
				s.fields, fields = append(s.fields, steps), append(fields, strings.Join(steps, "."))
			default:
				last := steps[len(steps)-1]
				steps = [][]string{steps, {"**", last}, {"*", "**", last[:1] + "*"}}[r.IntN(3)]
				s.without, without = append(s.without, steps), append(without, strings.Join(steps, "."))
			}
		}
		opts := []gcf.Option{gcf.Fields(fields...), gcf.Without(without...), []gcf.Option{nil, gcf.Compact(), gcf.References()}[seed%3]}
		if s.dropEmpty {
			opts = append(opts, gcf.DropEmpty())
		}
		payload, err := gcf.Marshal(v, opts...)
		if err != nil {
			t.Fatalf("seed %d, %+v: %v", seed, s, err)
		}
		want, _ := s.apply(v, nil, len(fields) == 0)
		checkValue(t, payload, want)
		if whole, _ := gcf.Marshal(v, opts[2]); len(payload) < len(whole) {
			narrowed++
		}
	}
	if narrowed < 400 {
		t.Errorf("only %d values were narrowed", narrowed)
	}
}
