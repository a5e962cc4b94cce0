package delta_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

type nestedItem struct {
	ID    string             `json:"id" gcf:",key"`
	Owner *item              `json:"owner"`
	Parts []item             `json:"parts,omitempty"`
	Sizes map[string]float64 `json:"sizes"`
}

type listing struct {
	Notes map[string]string `json:"notes"`
	Data  struct {
		Cursor string       `json:"next.cursor,omitempty"`
		Items  []nestedItem `json:"items"`
	} `json:"data"`
	Total int `json:"total,omitempty"`
}

func changeNested(t *rapid.T, rows []nestedItem) []nestedItem {
	rows, name := slices.Clone(rows), rapid.SampledFrom(awkward).Draw(t, "name")
	how := rapid.SampledFrom([]string{"add", "add", "parts", "owner", "sizes", "remove", "shuffle"}).Draw(t, "how")
	if how == "add" || len(rows) == 0 {
		owner := &item{ID: "ann", Note: strings.Repeat("a long note that repeats ", 4)}
		return slices.Insert(rows, rapid.IntRange(0, len(rows)).Draw(t, "at"), nestedItem{ID: name, Owner: owner})
	}
	at := rapid.IntRange(0, len(rows)-1).Draw(t, "at")
	switch r := &rows[at]; how {
	case "parts":
		r.Parts = changeItems(t, r.Parts)
	case "owner":
		r.Owner = rapid.SampledFrom([]*item{nil, &changeItems(t, nil)[0]}).Draw(t, "owner")
	case "sizes":
		r.Sizes = rapid.MapOfN(rapid.SampledFrom(awkward), rapid.Float64Range(-1e30, 1e30), 0, 2).Draw(t, "sizes")
	case "remove":
		return slices.Delete(rows, at, at+1)
	default:
		return rapid.Permutation(rows).Draw(t, "order")
	}
	return rows
}

func changeListing(t *rapid.T, v listing) listing {
	switch rapid.IntRange(0, 2).Draw(t, "what") {
	case 1:
		v.Total, v.Data.Cursor = rapid.IntRange(0, 1).Draw(t, "total"), rapid.SampledFrom(awkward).Draw(t, "cursor")
	case 2:
		v.Notes = rapid.MapOfN(rapid.SampledFrom(awkward), rapid.SampledFrom(awkward), 0, 3).Draw(t, "notes")
	}
	v.Data.Items = changeNested(t, v.Data.Items)
	return v
}

// treeModel compares values by their JSON, in which the order of rows counts and that of members does not.
func treeModel[T any](key gcf.Option, change func(*rapid.T, T) T) model[T] {
	unsignZero := strings.NewReplacer(":-0,", ":0,", ":-0}", ":0}")
	describe := func(v T) string {
		var sorted any
		text, _ := json.Marshal(v)
		if err := json.Unmarshal(text, &sorted); err != nil {
			panic(err)
		}
		text, _ = json.Marshal(sorted)
		return unsignZero.Replace(string(text))
	}
	layouts := []gcf.Option{nil, gcf.Compact(), gcf.References(), gcf.Spec35()}
	return model[T]{change: change, hashed: describe, exact: describe, unchanged: unchangedSet, key: key, layouts: layouts}
}

func TestModelOfNestedRows(t *testing.T) { treeModel(nil, changeNested).check(t, "moved", "patched") }

func TestModelOfWrapper(t *testing.T) {
	treeModel(nil, changeListing).check(t, "moved", "patched", "set", "unset")
}

func TestModelOfMap(t *testing.T) {
	treeModel(nil, func(t *rapid.T, v map[string]nestedItem) map[string]nestedItem {
		var rows []nestedItem
		for _, id := range slices.Sorted(maps.Keys(v)) {
			rows = append(rows, v[id])
		}
		next := map[string]nestedItem{}
		for _, r := range changeNested(t, rows) {
			next[r.ID] = r
		}
		return next
	}).check(t, "patched")
}

func TestModelOfJSON(t *testing.T) {
	treeModel(delta.Key("id", "owner.id"), func(t *rapid.T, text json.RawMessage) json.RawMessage {
		var v listing
		_ = json.Unmarshal(text, &v) // the first text is empty
		// In JSON, a large float would be an integer beyond int64.
		v = changeListing(t, v)
		for i := range v.Data.Items {
			v.Data.Items[i].Sizes = nil
		}
		text, _ = json.Marshal(v)
		return text
	}).check(t, "moved", "patched", "set")
}
