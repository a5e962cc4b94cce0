package lenienttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// walked has no generated code.
type walked Reply

// decode returns the value as JSON, and the lines of the repairs.
func decode(t *testing.T, input string, into any, opts ...gcf.Option) (text []byte, lines string, _ error) {
	t.Helper()
	var repairs []gcf.Repair
	failure := gcf.Unmarshal([]byte(input), into, append(opts, gcf.ListRepairs(&repairs))...)
	for _, r := range repairs {
		lines += fmt.Sprint(" ", r.Line)
	}
	text, err := json.Marshal(into)
	if err != nil {
		t.Fatal(err)
	}
	return text, strings.TrimSpace(lines), failure
}

func TestForms(t *testing.T) {
	for _, form := range Forms {
		for _, input := range []string{form.Input, strings.ReplaceAll(form.Input, "\n", "\r\n")} {
			for _, into := range []any{new(Reply), new(walked)} {
				got, lines, err := decode(t, input, into, gcf.Lenient())
				if err := errors.Join(err, jsontest.Equal(got, []byte(form.JSON))); err != nil || lines != form.Lines {
					t.Errorf("%T from\n%s\n%v\nrepairs in lines %s, want %s", into, input, err, lines, form.Lines)
				}
				// What a lenient call has resolved must not serve a strict one.
				if gcf.Unmarshal([]byte(input), into) == nil {
					t.Errorf("%s\nis read without the option too", input)
				}
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, refusal := range Refusals {
		for _, into := range []any{new(Reply), new(walked)} {
			if got, _, err := decode(t, refusal.Input, into, gcf.Lenient()); !strings.Contains(fmt.Sprint(err), refusal.Error) {
				t.Errorf("%T from\n%s\ngot %s, %v\nwant %s", into, refusal.Input, got, err, refusal.Error)
			}
		}
	}
}

func TestValidInputKeepsItsMeaning(t *testing.T) {
	for _, body := range []string{
		"## env\nname=n\n",
		"name=[1]\nnote={\nextra=[1]\n",
		"tags[2]: \"[1\",\"2]\"\n",
		"name=[0]\n",
		"name=[\n",
		"## rows [?]{id,tags}\na|-\n# b|-\n##! summary counts=1\n",
		"## rows [1]{id,tags}\n# b|-\na|-\n",
	} {
		for _, newTarget := range []func() any{func() any { return new(Reply) }, func() any { return new(any) }} {
			want, _, strict := decode(t, head+body, newTarget())
			got, lines, err := decode(t, head+body, newTarget(), gcf.AllowWrongCounts())
			if err := errors.Join(strict, err, jsontest.Equal(got, want)); err != nil || lines != "" {
				t.Errorf("%s\n%v; repairs in lines %s", body, err, lines)
			}
		}
	}
}

func TestBracketsThatNoEncoderWritesAreThoseOfTheList(t *testing.T) {
	for _, list := range []string{`["a","1"]`, `[a, 1]`, `['a', '1']`} {
		for _, into := range []any{new(Reply), new(walked)} {
			got, lines, err := decode(t, head+"tags[2]: "+list+"\n", into, gcf.Lenient())
			if err != nil || string(got) != `{"tags":["a","1"]}` || !strings.HasPrefix(lines, "2") {
				t.Errorf("%T from %s: got %s, %v, with repairs in lines %s", into, list, got, err, lines)
			}
		}
	}
}

func TestEncodedListsAreKeptOrRefused(t *testing.T) {
	words := []string{"[", "]", "[1", "1]", "[a", "a]", `["a"`, `"a"]`, "['a'", "'a']", "[]", "[a]", `["a"]`, "[{", "}]", "2", "true", "-f", " a", "a, b", `"`, ""}
	lists := [][]string{nil}
	for i := 0; len(lists[i]) < 3; i++ {
		for _, word := range words {
			lists = append(lists, append(slices.Clone(lists[i]), word))
		}
	}
	long := "https://example.com/a/text/that/is/worth/a/reference/of/its/own"
	lists = append(lists, slices.Concat([]string{"[a"}, slices.Repeat([]string{long, long + "/b"}, 9), []string{"a]"}))
	for _, want := range lists[1:] {
		for _, option := range []gcf.Option{gcf.Compact(), gcf.References()} {
			data, err := gcf.Marshal(Reply{Tags: want}, option)
			var got Reply
			err = errors.Join(err, gcf.Unmarshal(data, &got, gcf.Lenient()))
			ends := want[0] + " " + want[len(want)-1]
			enclosed := strings.IndexByte("['", ends[0]) >= 0 && strings.IndexByte("]}'", ends[len(ends)-1]) >= 0
			if err != nil && !enclosed || err == nil && !slices.Equal(got.Tags, want) {
				t.Fatalf("%s\ngot %q, %v", data, got.Tags, err)
			}
		}
	}
}

func TestWrongCounts(t *testing.T) {
	for _, tt := range []struct{ body, want, lines string }{
		{"## rows [1]{id,tags}\na|-\nb|-\nok=true\n", `{"ok":true,"rows":[{"id":"a"},{"id":"b"}]}`, "2"},
		{"## rows [3]{id,tags}\na|-\nok=true\ntags[1]: x,y\n", `{"ok":true,"tags":["x","y"],"rows":[{"id":"a"}]}`, "2 5"},
		{"## tags [1]\n@0 =a\n@1 =b\n## rows [2]{id}\na\n", `{"tags":["a","b"],"rows":[{"id":"a"}]}`, "2 5"},
		{"## rows [?]{id}\na\n##! summary counts=2\n", `{"rows":[{"id":"a"}]}`, "4"},
		{"## rows [2]{id,tags}\na|-\n# b|-\n", "no count shows", ""},
		{"## rows [?]{id,tags}\na|-\n# b|-\n##! summary counts=2\n", "no count shows", "5"},
		{"## rows [3]{id}\na\nok=true\n", "no count shows", "2"},
	} {
		got, lines, err := decode(t, head+tt.body, new(Reply), gcf.AllowWrongCounts())
		if err == nil && (string(got) != tt.want || lines != tt.lines) || err != nil && !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s\ngot %s, %v, repairs in lines %s", tt.body, got, err, lines)
		}
	}
	var g graph.Payload
	_, lines, err := decode(t, "GCF profile=graph symbols=3\n## targets\n@0 fn a 0.90 lsp\n## edges [0]\n@0<@0 calls\n", &g, gcf.AllowWrongCounts())
	if err != nil || lines != "1 4" || len(g.Symbols) != 1 || len(g.Edges) != 1 {
		t.Errorf("got %+v, %v, repairs in lines %s", g, err, lines)
	}
}

func TestWhatEndsEarlyIsTruncated(t *testing.T) {
	for _, input := range []string{
		head + "## rows [3]{id}\na\nb",
		"```\n" + head + "## rows [3]{id}\na\nb\n",
		"```\n" + head + "## rows {id}\na\n",
		"```\n" + head,
		head + "tags[3]: a,b",
		head + "## rows {id,tags}\na|^\n",
		head + "tags=[\"a\",\"b",
		head + "tags=[\n  \"a\",\n",
		"Here:\n```json\n{\"tags\": [\"a\",\n",
		"GCF profile=graph symbols=3\n## targets\n@0 fn a 0.90 ls",
	} {
		if err := gcf.Unmarshal([]byte(input), new(Reply), gcf.AllowWrongCounts()); !errors.Is(err, gcf.ErrTruncated) {
			t.Errorf("%s\ngot %v", input, err)
		}
	}
	const uncounted = head + "## rows {id}\na\n"
	open := gcf.Unmarshal([]byte(uncounted), new(Reply), gcf.Lenient(), gcf.RequireComplete())
	fenced := gcf.Unmarshal([]byte("```\n"+uncounted+"```"), new(Reply), gcf.Lenient(), gcf.RequireComplete())
	if !errors.Is(open, gcf.ErrTruncated) || fenced != nil {
		t.Errorf("a table without a count gives %v, and in a fence %v", open, fenced)
	}
	got, _, err := decode(t, "{\"rows\": [\n{\"id\":\"a\"},\n{\"id\":\"b\",\n\"ta", new(Reply), gcf.Lenient(), gcf.Salvage())
	if !errors.Is(err, gcf.ErrTruncated) || string(got) != `{"rows":[{"id":"a"}]}` {
		t.Errorf("salvaged %s, %v", got, err)
	}
}

func TestAWordForNullIsNoRequiredValue(t *testing.T) {
	type line struct {
		Name string `json:"name" gcf:",required"`
		Qty  int    `json:"qty" gcf:",required"`
		Note *int   `json:"note" gcf:",required"`
	}
	for body, want := range map[string]string{
		"## [1]{name,qty,note}\nNone|1|None\n":     "<nil>",
		"## [2]{name,qty,note}\na|1|2\nb|None|2\n": "[1].qty: the member is required, so it cannot be null",
		"## [2]{name,qty=null,note}\na|2\nb|2\n":   "2 required members are missing or null",
		"## [1]\n@0 =None\n":                       "3 required members are missing or null",
		"## lines [1]{name,qty,note}\na|1|2\n":     "one list without a name",
	} {
		if err := gcf.Unmarshal([]byte(head+body), new([]line), gcf.Lenient()); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\ngot %v\nwant %s", body, err, want)
		}
	}
}

func TestWordsInJSONAreNoStrings(t *testing.T) {
	var into struct{ Args map[string]any }
	got, _, err := decode(t, head+`Args={"a": [True, None, [False]], "b": [x]}`, &into, gcf.Lenient())
	if err := errors.Join(err, jsontest.Equal(got, []byte(`{"Args":{"a":[true,null,[false]],"b":["x"]}}`))); err != nil {
		t.Error(err)
	}
}

func TestRows(t *testing.T) {
	for _, input := range []string{`{"rows":[{"id":"a","tags":["x"]}]}`, head + `rows=[{"id":"a","tags":["x"]}]`, "## rows {id,tags}\na|[x]\n"} {
		var got []Row
		for row, err := range gcf.Rows[Row](strings.NewReader(input), "rows", gcf.Lenient()) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, row)
		}
		if want := []Row{{ID: "a", Tags: []string{"x"}}}; !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngot %+v", input, got)
		}
	}
}

func TestReferencesWithoutTheirHeader(t *testing.T) {
	want := Reply{Tags: slices.Repeat([]string{strings.Repeat("a long string ", 9)}, 9)}
	payload, err := gcf.Marshal(want, gcf.References())
	first, body, _ := strings.Cut(string(payload), "\n")
	var got Reply
	if err := errors.Join(err, gcf.Unmarshal([]byte("```gcf\n"+body+"```\n"), &got, gcf.Lenient())); !strings.Contains(fmt.Sprint(err), "seems to have references") || !strings.Contains(first, "refs=") {
		t.Errorf("%s\ngot %+v, %v", payload, got, err)
	}
}

func TestJSONKeepsToTheLimits(t *testing.T) {
	for _, input := range []string{
		`{"extra":` + strings.Repeat("[", 600) + strings.Repeat("]", 600) + "}",
		head + "rows=" + strings.Repeat(`[{"rows":`, 300) + "[]" + strings.Repeat("}]", 300),
		head + "## rows [5000]{id,tags=[" + strings.Repeat("a", 5000) + "]}\n" + strings.Repeat("a\n", 5000),
	} {
		if err := gcf.Unmarshal([]byte(input), new(Reply), gcf.Lenient(), gcf.MaxOutputSize(1<<20)); !strings.Contains(fmt.Sprint(err), gcf.CodeLimitExceeded) {
			t.Errorf("%.50s: got %v", input, err)
		}
	}
}
