package lawtest

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func TestAnyJSONValueSurvives(t *testing.T) {
	forEachDialect(t, slices.Sorted(maps.Keys(patterns)), func(t *rapid.T) func(dialect) []byte {
		// One value seldom reaches the rarer layouts, so each case has several.
		var texts [8][]byte
		for i := range texts {
			texts[i] = []byte(drawOutline(t, 4).instance(t))
		}
		return func(d dialect) []byte {
			var payloads []byte
			for _, text := range texts {
				payloads = append(payloads, roundTrip(t, text, d)...)
			}
			return payloads
		}
	})
}

func roundTrip(t *rapid.T, text []byte, d dialect) []byte {
	payload, err := gcf.FromJSON(text, d.opts...)
	if err != nil {
		t.Fatalf("%s: FromJSON(%s): %v", d.name, text, err)
	}
	back, err := gcf.ToJSON(payload)
	if err == nil {
		err = jsontest.Equal(back, text)
	}
	if err != nil {
		t.Fatalf("%s: %v\n%s\nJSON: %s", d.name, err, payload, text)
	}
	return payload
}

// An outline is an approximate schema. Its instances mostly agree, as real rows do, and
// each way in which one may stray is an edge of some layout rule.
type outline struct {
	kind   string
	keys   []string   // of a record
	fields []*outline // of a record, or the one element of an array or map
}

func drawOutline(t *rapid.T, depth int) *outline {
	if depth == 0 {
		return &outline{kind: "scalar"}
	}
	o := &outline{kind: rapid.SampledFrom([]string{"record", "table", "scalar", "flat", "map", "array"}).Draw(t, "kind")}
	switch o.kind {
	case "record":
		return drawRecord(t, depth-1)
	case "flat":
		return drawRecord(t, 0)
	case "table":
		o.kind, o.fields = "array", []*outline{drawRecord(t, rapid.SampledFrom([]int{depth - 1, 0}).Draw(t, "depth"))}
	case "map", "array":
		o.fields = []*outline{drawOutline(t, depth-1)}
	}
	return o
}

func drawRecord(t *rapid.T, depth int) *outline {
	o := &outline{kind: "record", keys: drawKeys(t)}
	for range o.keys {
		o.fields = append(o.fields, drawOutline(t, depth))
	}
	return o
}

func drawKeys(t *rapid.T) []string {
	return rapid.SliceOfNDistinct(keys, 0, 3, rapid.ID).Draw(t, "keys")
}

func strays(t *rapid.T) bool { return rapid.IntRange(0, 15).Draw(t, "stray") == 5 }

func (o *outline) instance(t *rapid.T) string {
	if strays(t) {
		return rapid.SampledFrom([]string{"null", "{}", "[]", "1", "[{}]", `{"a":null}`, `{"a":null,"b":null,"c":null}`}).Draw(t, "misfit")
	}
	var parts []string
	switch o.kind {
	case "scalar":
		return jsonScalars.Draw(t, "scalar")
	case "array":
		for range rapid.SampledFrom([]int{2, 1, 3}).Draw(t, "length") {
			parts = append(parts, o.fields[0].instance(t))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case "map":
		for _, key := range drawKeys(t) {
			parts = append(parts, jsonText(key)+":"+o.fields[0].instance(t))
		}
	default:
		for i, key := range o.keys {
			if !strays(t) {
				parts = append(parts, jsonText(key)+":"+o.fields[i].instance(t))
			}
		}
		if strays(t) {
			slices.Reverse(parts)
		}
	}
	return "{" + strings.Join(parts, ",") + "}"
}

var jsonScalars = rapid.OneOf(
	rapid.SampledFrom([]string{"null", "1", "true", "1.0", `"1"`, "-0", "2E3", "1e19"}),
	rapid.Map(validStrings, jsonText),
	rapid.Just("null"),
	rapid.Map(rapid.Int64(), jsonText),
	rapid.Map(floats(64), jsonText),
)

func jsonText[T string | int64 | float64](v T) string {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(text)
}
