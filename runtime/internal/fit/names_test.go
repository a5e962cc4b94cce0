package fit_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func TestNamesWithDots(t *testing.T) {
	const document = `{"labels":{"app":"a","app.k8s.io/name":"b","app.k8s.io/part":{"of":1,"n":2},"x.app":"c"}}`
	for want, opts := range map[string][]gcf.Option{
		`{"app":"a"}`:                                  {gcf.Fields("**.app")},
		`{"app.k8s.io/name":"b"}`:                      {gcf.Fields("labels.app.k8s.io/name")},
		`{"app.k8s.io/part":{"of":1}}`:                 {gcf.Fields("**.app.k8s.io/part.of")},
		`{"app":"a","x.app":"c"}`:                      {gcf.Without("labels.app.k8s.*")},
		`{"app.k8s.io/name":"b","app.k8s.io/part":{}}`: {gcf.Fields("labels.app.*"), gcf.Without("*.app.k8s.io/part.*")},
	} {
		payload, err := gcf.FromJSON([]byte(document), opts...)
		if err != nil {
			t.Fatalf("%s: %v", want, err)
		}
		checkValue(t, payload, json.RawMessage(`{"labels":`+want+`}`))
	}
	if _, err := gcf.FromJSON([]byte(document), gcf.Fields("labels.app.k8s.io/nam")); code(err) != gcf.CodeUnknownField {
		t.Errorf("got %v", err)
	}
}

func TestDropEmptyMakesNoPathRightOrWrong(t *testing.T) {
	const document = `{"text":"","none":null,"list":[],"object":{},"user":{"id":1,"boss":null},"team":{"id":1}}`
	for path, want := range map[string]string{
		"text.x": gcf.CodeUnknownField, "user.x": gcf.CodeUnknownField, "team.**.x": gcf.CodeUnknownField,
		"none.x": "", "list.x": "", "object.x": "", "*.x": "", "user.*.x": "", "**.x": "",
	} {
		for _, option := range []gcf.Option{nil, gcf.DropEmpty()} {
			if _, err := gcf.FromJSON([]byte(document), gcf.Fields(path), option); code(err) != want {
				t.Errorf("%s, with DropEmpty %t: got %v", path, option != nil, err)
			}
		}
	}
}

func TestAStreamJudgesPathsOnAllItsRows(t *testing.T) {
	type row struct {
		Tags map[string]int `json:"tags"`
	}
	for path, want := range map[string]string{"tags.b": "", "tags.x": `no "x"; the names at that place are a (`} {
		var out bytes.Buffer
		tw := gcf.NewTableWriter[row](&out, "", gcf.Fields(path))
		for _, name := range []string{"a", "b", "c"} {
			if err := tw.Write(&row{map[string]int{name: 1}}); err != nil {
				t.Fatalf("%s: %v", path, err)
			}
		}
		switch err := tw.Close(); {
		case (err == nil) != (want == ""), err != nil && !strings.Contains(err.Error(), want):
			t.Errorf("%s: got %v", path, err)
		case err == nil:
			checkValue(t, out.Bytes(), json.RawMessage(`[{"tags":{}},{"tags":{"b":1}},{"tags":{}}]`))
		}
	}
	// The names of structs are the same in every row, so the first that shows them settles it.
	tw := gcf.NewTableWriter[member](new(bytes.Buffer), "", gcf.Fields("boss.logn"))
	if err := tw.Write(&member{Boss: &member{}}); code(err) != gcf.CodeUnknownField {
		t.Errorf("got %v", err)
	}
}
