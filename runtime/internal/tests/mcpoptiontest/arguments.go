package mcpoptiontest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

var (
	choices = options{mcptool.FieldsArgument(), mcptool.FormatArgument()}
	keyed   = options{mcptool.Deltas(), mcptool.Encoding(delta.Key("id"))}
	all     = slices.Concat(choices, keyed)
	idsOnly = []string{"issues.id"}
)

// schemas checks that the added arguments are listed, pass validation, take effect and miss the handler.
func schemas(s scene) {
	const usual = "fields format pack_root seen_token"
	for _, c := range []struct {
		name, schema string
		own          args
		added        string // the names for fields, format, pack_root and seen_token
	}{
		{"strict", strict(""), args{"n": 1}, usual},
		{"ref", `{"type":"object","$ref":"#/$defs/q","$defs":{"q":` + strict("") + `}}`, args{"n": 1}, usual},
		{"ref to ref", `{"type":"object","$ref":"#/$defs/p","$defs":{"p":{"$ref":"#/$defs/q"},"q":` + strict("") + `}}`, args{"n": 1}, usual},
		{
			"clash", strict(`,"fields":{"type":"integer"},"format":{"type":"string"},"pack_root":{"type":"string"},"seen_token":{"type":"boolean"}`),
			args{"n": 1, "fields": 7, "format": "csv", "pack_root": "/srv", "seen_token": true},
			"gcf_fields gcf_format gcf_pack_root gcf_seen_token",
		},
		{
			"clash behind ref", `{"type":"object","$ref":"#/$defs/q","$defs":{"q":` + strict(`,"format":{"type":"string"}`) + `}}`,
			args{"n": 1, "format": "csv"}, "fields gcf_format pack_root seen_token",
		},
	} {
		for _, takesMap := range []bool{false, true} {
			s.run(fmt.Sprint(c.name, "/map=", takesMap), func(s scene) {
				s = s.start(Tool{Input: []byte(c.schema), TakesMap: takesMap, Options: all})
				names, given, want := strings.Fields(c.added), maps.Clone(c.own), maps.Clone(c.own)
				if slices.Contains(adapted, s.way) {
					names[2], want["pack_root"] = "pack_root", "tree:1" // a typed handler may read it
				}
				for i, value := range []any{idsOnly, "json", "tree:1", "unknown"} {
					given[names[i]] = value
				}
				// The call comes first, since a client may have the list from another replica.
				s.equal("result", s.decode("json", s.text(toolName, given)), listing(30).only(id))
				s.handlerSaw(want)

				root := s.listed(toolName).InputSchema
				listed := root
				for listed.Ref != "" {
					listed = root.Defs[strings.TrimPrefix(listed.Ref, "#/$defs/")]
				}
				s.equal("listed arguments", slices.Sorted(maps.Keys(listed.Properties)), slices.Sorted(maps.Keys(given)))

				s.equal("result without added arguments", s.decode("gcf", s.text(toolName, c.own)), listing(30))
				s.handlerSaw(c.own)

				given["stray"] = 1
				s.refused(toolName, given, "stray")
				s.equal("runs with a stray argument", len(s.takeCalls()), 0)
			})
		}
	}
}

// handlerSaw checks that the handler has run once, with just these arguments in every form.
func (s scene) handlerSaw(want args) {
	s.Helper()
	calls := s.takeCalls()
	s.equal("runs", len(calls), 1)
	for _, form := range calls[0] {
		var got args
		s.must(json.Unmarshal([]byte(jsonOf(form)), &got))
		s.equal(fmt.Sprintf("arguments as %T", form), jsonOf(got), jsonOf(want))
	}
}

func values(s scene) {
	s = s.start(Tool{Options: all})
	for _, given := range []args{
		nil,
		{"fields": nil, "format": nil, "pack_root": nil, "seen_token": nil},
		{"fields": []string{}, "pack_root": "", "seen_token": ""},
		{"pack_root": "no root", "seen_token": "no token"},
	} {
		s.equal(fmt.Sprint(given), s.decode("gcf", s.text(toolName, given)), listing(30))
	}
	s.takeCalls()
	for name, bad := range map[string][]any{"fields": {7, []int{1}, args{"id": true}}, "format": {"xml", 7, []string{"json"}}} {
		for _, value := range bad {
			s.refused(toolName, args{name: value}, name)
		}
	}
	s.equal("runs with a bad value", len(s.takeCalls()), 0)
	for _, format := range []string{"gcf", "json"} {
		s.refused(toolName, args{"fields": []string{"issues.titel"}, "format": format}, "the names at that place are id, ")
	}
}

func format(s scene) {
	s = s.start(Tool{Options: append(options{mcptool.OnlyWhenSmaller()}, choices...)})
	for _, c := range []struct {
		rows  int
		asked any
		want  string
	}{{30, nil, "gcf"}, {30, "json", "json"}, {1, nil, "json"}, {1, "gcf", "gcf"}} {
		s.returns(listing(c.rows), "")
		got := s.text(toolName, args{"format": c.asked, "fields": idsOnly})
		s.equal(fmt.Sprint(c), s.decode(c.want, got), listing(c.rows).only(id))
	}
}

func hiddenField(s scene) {
	type account struct {
		Login  string `json:"login"`
		Secret string `json:"secret" gcf:"-"`
	}
	for _, c := range []struct {
		name   string
		rows   int
		shared mcptool.Option
		asked  any
		format string
		owner  args
	}{
		{"asked for", 30, nil, "json", "json", args{"login": "ci"}},
		{"in pages", 30, budget, "json", "json", args{"login": "ci"}},
		{"cheaper", 1, mcptool.OnlyWhenSmallerBy(func(text []byte) int { return strings.Count(string(text), "GCF") }), nil, "json", args{"login": "ci"}},
		{"the server's own choice", 30, mcptool.JSON(), nil, "json", args{"login": "ci", "secret": "hunter2"}},
	} {
		s.run(c.name, func(s scene) {
			s = s.start(Tool{Options: choices}, c.shared)
			out := listing(c.rows)
			out.Owner = account{"ci", "hunter2"}
			s.returns(out, "")
			pages := s.follow(s.text(toolName, args{"format": c.asked}))
			s.equal("rows", s.sum(c.format, pages), listing(c.rows))
			s.equal("owner", s.decode(c.format, pages[0]).Owner, c.owner)
			if c.owner["secret"] == nil {
				named := jsonOf(s.result(toolName, args{"format": "json", "fields": []string{"owner.secret"}}))
				s.equal("the secret is sent", strings.Contains(strings.Join(pages, "")+named, "hunter2"), false)
			}
		})
	}
}

// jsonSwitch checks that the switch ends GCF and deltas, but not a selection or a budget.
func jsonSwitch(s scene) {
	s.Setenv("ISSUES_FORMAT", "json")
	asJSON, err := mcptool.FormatFromEnv("ISSUES_FORMAT")
	s.must(err)
	s.run("arguments", func(s scene) {
		s = s.start(Tool{Options: all}, asJSON)
		s.equal("value", s.decode("json", s.text(toolName, args{"n": 1, "format": "gcf", "seen_token": "old"})), listing(30))
		s.handlerSaw(args{"n": 1})
		s.equal("selection", s.decode("json", s.text(toolName, args{"fields": idsOnly, "pack_root": "tree:1"})), listing(30).only(id))
	})
	s.run("budget", func(s scene) {
		s = s.start(Tool{}, asJSON, budget)
		s.equal("pages", s.sum("json", s.paged(toolName, nil)), listing(30))
	})
}

func keepStructured(s scene) {
	for name, opts := range map[string]options{"alone": nil, "with deltas": keyed} {
		s.run(name, func(s scene) {
			s = s.start(Tool{Options: append(options{mcptool.KeepStructured()}, opts...)})
			s.equal("output schema", jsonOf(s.listed(toolName).OutputSchema.Properties), `{"issues":{"type":"array"}}`)
			r, want := s.result(toolName, nil), listing(30)
			s.equal("structured content", r.StructuredContent, &want)
			s.equal("text", s.decode("gcf", r.Content[0].Text), want)

			s.returns(Listing{}, "") // null is no array
			got, err := s.client.Call(s.Context(), toolName, nil)
			s.equal("an output against its schema is refused", err != nil || strings.Contains(jsonOf(got), `"isError":true`), true)
		})
	}
	s.run("not by default", func(s scene) {
		s = s.start(Tool{})
		s.equal("output schema", s.listed(toolName).OutputSchema, schema{})
		s.equal("text", s.decode("gcf", s.text(toolName, nil)), listing(30))
	})
}
