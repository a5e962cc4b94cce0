package mcpwire_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func convert(t *testing.T, r mcpwire.Request, own mcpwire.Result[string], opts ...mcptool.Option) mcpwire.Result[string] {
	t.Helper()
	c, err := mcpwire.NewConverter(opts, new(sync.Map))
	if err != nil {
		t.Fatal(err)
	}
	sent, err := plain.Reply(t.Context(), c.For(r.Tool), r, own)
	if err != nil {
		t.Fatal(err)
	}
	return sent
}

func texts(all ...string) mcpwire.Result[string] { return mcpwire.Result[string]{Content: all} }

func indented(v any, indent string) string {
	data, _ := json.MarshalIndent(v, "", indent)
	return string(data)
}

func TestDocumentIsKnownByTheCall(t *testing.T) {
	for _, c := range []struct {
		tool, arguments, end string
		isDocument           bool
	}{
		{"read_text_file", `{"path":"/srv/settings"}`, "", true},
		{"readFile", `{}`, "", true},
		{"fsReadFile", `{}`, "", true},
		{"get", `{"key":"設定.json"}`, "", true},
		{"get", `{"key":"report (1).json"}`, "", true},
		{"get", `{"key":"app/[id].json"}`, "", true},
		{"get", `{"key":"package.json.orig"}`, "", true},
		{"run", `{"command":"/bin/cat settings"}`, "\n", true},
		{"get", `{"path":"web/package.json"}`, "", true},
		{"get", `{"paths":["a.txt","C:\\app\\.babelrc"]}`, "", true},
		{"get", `{"what":{"at":"https://example.com/map.geojson?v=2"}}`, "", true},
		{"run", `{"command":"cd web && jq . composer.lock | head -n 900"}`, "", true},
		{"run", `{"command":["cat","settings"]}`, "\n", true},
		{"get_contents", `{"file_path":"etc/settings"}`, "\n", true},
		{"get_contents", `{"uri":"file:///etc/settings"}`, "\n", true},

		{"get_contents", `{"path":"src"}`, "", false},
		{"directory_tree", `{"path":"/tmp/tmp.Ab12/data.json.d","excludePatterns":["package.json"]}`, "", false},
		{"directory_tree", `{"path":"/srv"}`, "\n", false},
		{"search_files", `{"pattern":"*.json"}`, "", false},
		{"read_graph", `{}`, "\n", false},
		{"read_user_profile", `{}`, "", false},
		{"run", `{"command":"kubectl get pods -o json"}`, "\n", false},
		{"list_issues", `{"repo":"vercel/next.js","fields":"user.login"}`, "\n", false},
	} {
		own := indented(accountsFrom(0), "  ") + c.end
		got := convert(t, mcpwire.Request{Tool: c.tool, Arguments: []byte(c.arguments)}, texts(own)).Content[0]
		if (got == own) != c.isDocument || !c.isDocument && !strings.HasPrefix(got, "GCF ") {
			t.Errorf("%+v: got %.60s", c, got)
		}
	}
}

func TestDocumentIsKnownByItsLayout(t *testing.T) {
	value := map[string]any{"rows": accountsFrom(0).Items, "empty": []int{}, "files": []string{"a b", `"c": [`}}
	compact, two := asJSON(value), indented(value, "  ")
	for own, isDocument := range map[string]bool{
		compact: false, compact + "\n": false, two: false, indented(value, "\t"): false, indented(value, ""): false,
		strings.ReplaceAll(two, "\n", "\r\n"):                          false,
		strings.NewReplacer(`,"`, `, "`, `":`, `": `).Replace(compact): false,
		strings.ReplaceAll(two, `": `, `" : `):                         false,
		strings.ReplaceAll(two, ",\n", ", \n"):                         false,
		strings.Replace(two, "[]", "[ ]", 1):                           false,

		strings.Replace(two, "[]", "[1, 2]", 1):           true,
		strings.Replace(two, ",\n", ",\n\n", 1):           true,
		strings.Replace(two, "\n    ", "\n   ", 1):        true,
		strings.Replace(two, `"id": `, `"id":   `, 1):     true,
		strings.ReplaceAll(compact, "},{", "},\n{"):       true,
		strings.Replace(compact, `"id":1`, `"id":1 2`, 1): true,
	} {
		if got := convert(t, mcpwire.Request{}, texts(own)).Content[0]; (got == own) != isDocument {
			t.Errorf("%.90q: got %.60q", own, got)
		}
	}
}

func TestDocumentKeepsItsTextUnlessASelectionTakesFromIt(t *testing.T) {
	own, r := indented(accountsFrom(0), "  ")+"\n", mcpwire.Request{Tool: "read_file"}
	if got := convert(t, r, texts(own), mcptool.Encoding(gcf.Without("**.*_url"))).Content[0]; got != own {
		t.Errorf("got %.60s", got)
	}
	if got := convert(t, r, texts(own), mcptool.Encoding(gcf.Without("**.token"))).Content[0]; strings.Contains(got, "hunter2") {
		t.Errorf("got %.200s", got)
	}
	c := newConverted(t)
	c.request = r
	if got := c.text(c.call(own)[0]); got != own {
		t.Errorf("its pages add up to %s", got)
	}
}

func TestOwnGCFKeepsItsCommentsUnderABudget(t *testing.T) {
	payload, _ := gcf.Marshal(slices.Repeat(accountsFrom(0).Items, 4))
	own, c := string(bytes.Replace(payload, []byte("\n"), []byte("\n# sorted by id\n"), 1)), newConverted(t)
	if got := c.text(c.call(own)[0]); got != own {
		t.Errorf("got %s", got)
	}
}

func TestJSONIsMinifiedWhereThatIsCheapest(t *testing.T) {
	if got := convert(t, mcpwire.Request{}, texts("{\n  \"a b\": 1.10\n}\n")).Content[0]; got != `{"a b":1.10}` {
		t.Errorf("got %s", got)
	}
}

func TestRowsBecomeOneTable(t *testing.T) {
	rows := accountsFrom(0).Items
	own := texts("Found:")
	for _, row := range rows {
		own.Content = append(own.Content, indented(row, "  "))
	}
	own.Content = append(own.Content, `{"next":"c2"}`)
	got := convert(t, mcpwire.Request{}, own).Content
	var table []account
	if len(got) != 3 || got[0] != "Found:" || gcf.Unmarshal([]byte(got[1]), &table) != nil || !slices.Equal(table, rows) || got[2] != `{"next":"c2"}` {
		t.Errorf("got %q", got)
	}
	own.Content, own.Structured = own.Content[1:1+len(rows)], map[string]any{"result": rows}
	if sent := convert(t, mcpwire.Request{}, own); len(sent.Content) != 1 || sent.Structured != nil {
		t.Errorf("with structured content: got %+v", sent)
	}
}

func TestKeepStructuredMakesItOfText(t *testing.T) {
	for want, own := range map[string]mcpwire.Result[string]{
		`{"a":1}`:                      texts("Found:", `{"a": 1}`),
		`{"result":[1]}`:               texts("[1]"),
		`{"result":[{"a":1},{"a":2}]}`: texts(`{"a":1}`, `{"a":2}`),
		"null":                         texts("[1] is prose"),
	} {
		if got := asJSON(convert(t, mcpwire.Request{}, own, mcptool.KeepStructured()).Structured); got != want {
			t.Errorf("%q: got %s", own.Content, got)
		}
	}
}

func TestResultThatSaysTwoThings(t *testing.T) {
	own := mcpwire.Result[string]{Content: []string{indented(accountsFrom(0).Items[:3], " ")}, Structured: accountsFrom(7)}
	if got := convert(t, mcpwire.Request{}, own); !slices.Equal(got.Content, own.Content) || asJSON(got.Structured) != asJSON(own.Structured) {
		t.Errorf("got %+v", got)
	}
	if got := asJSON(convert(t, mcpwire.Request{}, own, mcptool.Encoding(gcf.Without("**.token")))); strings.Contains(got, "hunter2") || !strings.Contains(got, "user 49") {
		t.Errorf("under a selection: got %s", got)
	}
	if got := asJSON(convert(t, mcpwire.Request{}, own, byteBudget(pageBytes)).Structured); len(got) > pageBytes || !nextHandle.MatchString(got) {
		t.Errorf("under a budget: got %s", got)
	}
}

func TestWithoutReachesIntoAWrapper(t *testing.T) {
	rows := accountsFrom(0).Items
	for _, own := range []mcpwire.Result[string]{
		{Content: []string{"Found them."}, Structured: map[string]any{"result": rows}},
		texts(`{"_cut":"Read on.","value":` + asJSON(rows) + `}`),
	} {
		if got := asJSON(convert(t, mcpwire.Request{}, own, mcptool.Encoding(gcf.Without("token")))); strings.Contains(got, "hunter2") || !strings.Contains(got, "user 49") {
			t.Errorf("got %s", got)
		}
	}
}

func TestFieldsHideNoFailure(t *testing.T) {
	for own, want := range map[string]string{
		`{"hits":[],"errors":["permission denied"]}`:          `{"hits":[],"errors":["permission denied"]}`,
		`{"hits":[],"Error":"no","total":0,"a\nb":1}`:         `{"_cut":"Not selected: total, a\\nb.","hits":[],"Error":"no"}`,
		`[{"hits":1,"n":1},{"error":"gone"}]`:                 `[{"hits":1},{"error":"gone"}]`,
		`{"hits":[],"secret":1}`:                              `{"hits":[]}`,
		`{"hits":[],"n":1,"_cut":"Read on with handle h-9."}`: `{"_cut":"Not selected: n. Read on with handle h-9.","hits":[]}`,
	} {
		r := mcpwire.Request{Added: mcpwire.Added{Fields: []string{"hits"}, Format: "json"}}
		if got := convert(t, r, texts(own), mcptool.Encoding(gcf.Without("secret"))).Content[0]; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	type search struct {
		Hits, Errors []string
		Total        int
	}
	got, err := send(t, newTool[search](t, mcpwire.NewServer(nil)), mcpwire.Request{Added: mcpwire.Added{Fields: []string{"Hits"}}}, 0, search{Errors: []string{"denied"}})
	if err != nil || !strings.Contains(got, "denied") || !strings.Contains(got, "\n# Not selected: Total.\n") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestFieldsLeaveAnErrorAlone(t *testing.T) {
	own := mcpwire.Result[string]{Content: []string{`{"why":"denied"}`}, Structured: map[string]int{"code": 403}, IsError: true}
	if got := convert(t, mcpwire.Request{Added: mcpwire.Added{Fields: []string{"hits"}}}, own); asJSON(got) != asJSON(own) {
		t.Errorf("got %+v", got)
	}
}

func TestDeltasTakeTheNoteOfASelection(t *testing.T) {
	s, consumer := mcpwire.NewServer(nil), delta.NewConsumer[accounts]()
	tool, r := newTool[accounts](t, s, mcptool.Deltas(), mcptool.Encoding(delta.Key("id"))), from(s, 1)
	for i, kind := range []string{gcf.KindFull, gcf.KindUnchanged, gcf.KindDelta} {
		want := accountsFrom(0)
		want.Items[49].Name = fmt.Sprint("version ", i/2)
		r.Added = mcpwire.Added{Fields: []string{"items"}, PackRoot: consumer.Root()}
		text, _ := send(t, tool, r, 0, want)
		h, _ := gcf.Inspect([]byte(text))
		if got, err := consumer.Apply([]byte(text)); err != nil || h.Kind != kind || !slices.Equal(got.Items, want.Items) || !strings.Contains(text, "Not selected: next.") {
			t.Errorf("got %s, %v", text, err)
		}
	}
}
