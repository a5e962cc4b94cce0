package main

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
)

const issues = "testdata/issues.json"

func write(t *testing.T, text string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "data.json")
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestModelsOnAFile(t *testing.T) {
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	for behaviour, wants := range map[string][]string{
		"reader": {"json: 4 of 4 right", "compact: 4 of 4 right", "dense: 4 of 4 right", "references: 4 of 4 right"},
		"wrong":  {"json: 0 of 4 right, 0 unclear", "compact: 0 of 4 right, 0 unclear", "references: 0 of 4 right, 0 unclear"},
		"no-references": {
			"compact: 4 of 4 right", "references-1-value      right", "references-3-definition wrong", "references-4-prefix     wrong",
		},
	} {
		c := standIn(behaviour)
		c.files, c.questions = []string{issues}, 4
		var out strings.Builder
		if err := c.run(t.Context(), &out); err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if !strings.Contains(out.String(), want) {
				t.Errorf("%s: no %q in:\n%s", behaviour, want, &out)
			}
		}
	}
}

func TestFilesOfOneNameAreSavedApart(t *testing.T) {
	c := config{files: []string{write(t, `{"a":"x"}`), write(t, `{"a":"y"}`)}, questions: 8, saveDir: t.TempDir()}
	var out strings.Builder
	if err := c.run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	for folder, want := range map[string]string{"1-data": "x\n", "2-data": "y\n"} {
		if truth, err := os.ReadFile(filepath.Join(c.saveDir, folder, "compact-1-value.truth")); string(truth) != want {
			t.Errorf("%s: saved %q, %v", folder, truth, err)
		}
	}
	if !strings.Contains(out.String(), "references: not asked") {
		t.Errorf("a payload without references was asked about twice:\n%s", &out)
	}
}

// checkReadable requires that each prompt alone leads to the true answer, by just one way.
func checkReadable(t *testing.T, name string, n int) {
	t.Helper()
	e, err := fileExam(name, 1, n)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range e.formats {
		for _, q := range e.questions {
			reply := readFile(strings.NewReader(q.prompt(e.subject, f.payload)), "reader")
			if q.score(reply) != right {
				t.Errorf("%s in %s: %s\ngot %q, want %s", name, f.name, q.text, reply, q.truth)
			}
		}
	}
}

func TestEveryQuestionCanBeAnswered(t *testing.T) {
	checkReadable(t, issues, 1000)
	for _, text := range []string{
		`[]`, `[[1,2],[3]]`, `[null,{"a":2},"x",[true]]`, `{"":{"":"_doc"},"a.b":"*","a":{"b":"$0"},"$data":"**x**"}`,
		`{"long":0.1000000000000000055511,"tiny":1e-400,"zero":-0,"big":1E5,"huge":1e300,"wide":12345678901234567890.5}`,
		`{"n":[1.50,1e3,9007199254740993],"s":["007","a \"b\" \\ c","<&>","é\/😀"],"more":-1e-7}`,
		`[{"id":1,"v":"a"},{"id":"1","v":"b"},{"id":2,"v":"b"}]`, `[{"name":"a\", then \"b","v":5},{"name":"c","v":6}]`,
	} {
		checkReadable(t, write(t, text), 1000)
	}
}

func TestPublicResponses(t *testing.T) {
	names, err := filepath.Glob(filepath.Join(testenv.Shared(t, "responses"), "*", "*.json"))
	if err != nil || len(names) == 0 {
		t.Fatal("no responses", err)
	}
	for i, name := range names {
		if i%6 == 0 || testenv.Long() {
			checkReadable(t, name, 4)
		}
	}
}

func TestQuestions(t *testing.T) {
	for text, want := range map[string][]string{
		`[{"id":7,"name":"a"},{"id":8,"name":"b"}]`: {`the item whose "name" is "a", then "id": 7`, `the item whose "name" is "b", then "id": 8`},
		`[{"id":7,"name":"a"},{"id":8,"name":"A"}]`: {`the item whose "id" is 7, then "name": a`, `the item whose "id" is 8, then "name": A`},
		`[{"meta":{"name":"a"},"ip":"x"},{"meta":{"name":"b"},"ip":"y"}]`: {
			`the item whose "meta" has a "name" that is "a", then "ip": x`, `the item whose "meta" has a "name" that is "b", then "ip": y`,
		},
		`[{"size":7},{"size":8}]`: {`the first item, then "size": 7`, `the second item, then "size": 8`},
		`[5,6,7,8,9]`:             {"the first item: 5", "the second item: 6", "the third item: 7", "the last item: 9"},
		`{"a":"","b":"x\ny","c":" x","d":"the answer: 5","e":"kept","f":"` + strings.Repeat("x", 121) + `"}`: {`"e": kept`},
	} {
		value, err := decodeJSON([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, l := range lookups(value, value) {
			if l.kind == kindValue {
				got = append(got, strings.Join(l.path.steps(), ", then ")+": "+l.truth.text)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\ngot  %q\nwant %q", text, got, want)
		}
	}
}

func TestOnlySeedAndValueMatter(t *testing.T) {
	data, err := os.ReadFile(issues)
	if err != nil {
		t.Fatal(err)
	}
	examOf := func(text string, seed uint64) exam {
		e, err := jsonExam([]byte(text), seed, 8)
		if err != nil {
			t.Fatal(err)
		}
		return e
	}
	text := string(data)
	want := examOf(text, 1)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for i, saved := range []string{text, "\uFEFF" + text, wide, strings.NewReplacer("\n", "\r\n\t", "/", `\/`, "é", `\u00e9`).Replace(text)} {
		if !reflect.DeepEqual(examOf(saved, 1), want) {
			t.Errorf("form %d gives another exam", i)
		}
	}
	if reflect.DeepEqual(examOf(text, 2), want) {
		t.Error("the seed changes nothing")
	}
}

func TestBadFileStopsBeforeTheModelRuns(t *testing.T) {
	for name, want := range map[string]string{
		write(t, ""):                          "data.json:1:1: ",
		write(t, "{\n\"a\":1,\n}"):            "data.json:3:1: ",
		write(t, "{\"a\":1}\n{\"a\":2}"):      "give one JSON value",
		write(t, "{\"a\":\"caf\xe9\"}"):       "UTF-8",
		write(t, `{"a":1,"a":2}`):             `"a"`,
		write(t, `[99999999999999999999999]`): "int64",
		write(t, `{}`):                        "nothing to ask",
		write(t, `42`):                        "nothing to ask",
		"absent.json":                         "absent.json",
	} {
		c := standIn("broken")
		c.files = []string{issues, name}
		var out strings.Builder
		if err := c.run(t.Context(), &out); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("got %v and %q, want only an error with %q", err, &out, want)
		}
	}
}
