package delta_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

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
			Updated  time.Time
		}
	)
	const members = "ticket are id, title, owner, labels"
	checkKey(t, tickets(3), `the key "ID" leads to no scalar in a row; the members of delta_test.`+members, delta.Key("ID"))
	checkKey(t, page{}, members, delta.Key("ID"))
	for _, path := range []string{"items.id", "titel", "owner", "labels", "labels.name"} {
		checkKey(t, tickets(3), members, delta.Key("id", path))
	}
	checkKey(t, rowsAt(0, 2), "are id, name", delta.Key("total"))
	checkKey(t, &report{}, "are id, owner", delta.Key("owner.text"))

	checkKey(t, tickets(3), "", delta.Key("id"), gcf.Fields("items.title"))
	checkKey(t, report{Warnings: []warning{{"the list is nil"}}}, "", delta.Key("id"))
	checkKey(t, map[string]report{"a": {}}, "", delta.Key("owner.Text"))
	checkKey(t, []struct{ At time.Time }{}, "", delta.Key("At"))
	checkKey(t, []map[string]int{}, "", delta.Key("id"))
	checkKey(t, warning{}, "", delta.Key("id"))
}

// JSON without the key may be another kind of answer. What came before it, in any scope, changes nothing.
func TestJSONWithoutTheKeyGetsThrough(t *testing.T) {
	p, c := pair[json.RawMessage](delta.Key("namespace", "name"))
	denied := json.RawMessage(`{"data":null,"errors":[{"text":"denied"}]}`)
	exchange(t, p.For("a"), c, denied, "full")
	exchange(t, p.For("b"), c, json.RawMessage(`{"data":[{"name":"a"}]}`), "full")
	exchange(t, p.For("a"), c, denied, "full")
}

func TestKeyWithoutPathsIsNone(t *testing.T) {
	p, c := pair[[]row](delta.Key([]string{}...))
	exchange(t, p, c, rowsAt(0, 2), "full")
	if !strings.HasPrefix(c.Root(), "sha256:") {
		t.Errorf("the root is %s", c.Root())
	}
}
