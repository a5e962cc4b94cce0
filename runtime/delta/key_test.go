package delta_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func TestBadKey(t *testing.T) {
	for _, paths := range [][]string{{""}, {"a..b"}, {"a,b"}, {"a b"}, {"*"}, {"id", "id"}} {
		_, err := delta.NewProducer[page](delta.Key(paths...)).Respond(page{}, "")
		wantError(t, err, "unsupported_value", "names joined by dots")
	}
}

// checkKey wants an error that ends with a phrase, or none if that is empty.
func checkKey[T any](t *testing.T, v T, phrase string, opts ...gcf.Option) {
	t.Helper()
	_, err := delta.NewProducer[T](opts...).Respond(v, "")
	if phrase != "" {
		wantError(t, err, "unknown_field", phrase+" (unknown_field)")
	} else if err != nil {
		t.Errorf("%v: %v", v, err)
	}
}

func TestKeyThatMatchesNoField(t *testing.T) {
	type (
		warning struct{ Text string }
		owned   struct {
			ID    int      `json:"id,omitempty"`
			Owner *warning `json:"owner,omitempty"`
		}
		report struct {
			Items    []owned
			Warnings []warning
			Next     *report
		}
	)
	const names = "; the names at that place are "
	checkKey(t, tickets(3), `the key "ID" matches nothing in the rows: there is no "ID"`+names+"id, title, owner, labels", delta.Key("ID"))
	checkKey(t, tickets(3), `there is no "items"`+names+"id, title, owner, labels", delta.Key("items.id"))
	checkKey(t, tickets(3), `there is no "titel"`+names+"id, labels", delta.Key("id", "titel"), gcf.Without("items.title", "items.owner"))
	checkKey(t, tickets(3), "it ends at an object or a list"+names+"login", delta.Key("owner"))
	checkKey(t, tickets(3), `there is no "name"; a key leads from a row through objects to a scalar`, delta.Key("labels.name"))
	checkKey(t, rowsAt(0, 2), names+"id, name", delta.Key("total"))
	checkKey(t, &report{Items: []owned{{}, {1, &warning{}}, {ID: 2}}, Warnings: []warning{}}, names+"Text", delta.Key("owner.text"))

	checkKey(t, page{Items: []ticket{}}, "", delta.Key("ID"))
	checkKey(t, page{}, "", delta.Key("ID"))
	checkKey(t, tickets(3), "", delta.Key("id"), gcf.Fields("items.title"))
	checkKey(t, report{Warnings: []warning{{"the list is nil"}}}, "", delta.Key("id"))
	checkKey(t, map[string]report{"a": {Warnings: []warning{{"the list is nil"}}}}, "", delta.Key("owner.Text"))
	checkKey[any](t, []owned{{Owner: &warning{}}}, "", delta.Key("id"))
}

func TestKeyThatMatchesNothingInJSON(t *testing.T) {
	for text, phrase := range map[string]string{
		`{"next":null,"data":{"items":[{"meta":{"uid":1}},{"meta":null},{"n":1},{"meta":{"name":2}}]}}`: `there is no "id"; the names at that place are uid, name`,
		`[{"meta.id":1}]`:          "a path cannot name a member that has a dot in its name",
		`[1,null,{"a":1},{"b":1}]`: `there is no "meta"; the names at that place are a, b`,
		`[{"meta":{"id":[1]}}]`:    "it ends at an object or a list; a key leads from a row through objects to a scalar",

		`7`: "", `{}`: "", `[]`: "", `[{}]`: "", `[1,[2]]`: "", `{"a":{"b":1}}`: "",
		`[{"n":1},{"meta":null}]`:                                                                  "",
		`[{"meta":{"id":{"a":1}}},{"n":1},{"meta":{"id":null}}]`:                                   "",
		`{"data":{"items":[]},"errors":[{"text":"none is found"}]}`:                                "",
		`{"items":[{"meta":{"id":1}}],"errors":[{"text":"more than the one row that was found"}]}`: "",
		`{"web":{"meta":{"id":1},"ports":[{"number":80},{"number":443}]}}`:                         "",
	} {
		checkKey(t, json.RawMessage(text), phrase, delta.Key("meta.id"))
	}
	p, c := pair[json.RawMessage](delta.Key("namespace", "name"))
	exchange(t, p, c, json.RawMessage(`{"data":[{"name":"a"}]}`), "full")
	exchange(t, p, c, json.RawMessage(`{"data":null,"errors":[{"text":"denied"}]}`), "full")
}

func TestKeyWithoutPathsIsNone(t *testing.T) {
	p, c := pair[[]row](delta.Key([]string{}...))
	exchange(t, p, c, rowsAt(0, 2), "full")
	if !strings.HasPrefix(c.Root(), "sha256:") {
		t.Errorf("the root is %s", c.Root())
	}
}
