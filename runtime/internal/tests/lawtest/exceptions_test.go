package lawtest

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// bothWays runs check with a Sheet for the walker, and with a view of it that has generated code.
func bothWays[T, G any](t *testing.T, name string, check func(t *testing.T, one *T, sheet any)) {
	t.Helper()
	walked, generated := new(Sheet[T]), new(Sheet[T])
	t.Run(name+"/walker", func(t *testing.T) { check(t, &walked.One, walked) })
	t.Run(name+"/generated", func(t *testing.T) { check(t, &generated.One, as[*G](generated)) })
}

func sheetJSON(one string) []byte { return []byte(`{"one":` + one + `,"rows":null,"by_name":null}`) }

func encodesAs(t *testing.T, v any, asJSON []byte) {
	t.Helper()
	data, err := gcf.Marshal(v)
	if err == nil {
		data, err = gcf.ToJSON(data)
	}
	if err == nil {
		err = jsontest.EqualInOrder(data, asJSON)
	}
	if err != nil {
		t.Error(err)
	}
}

func decodeOne(t *testing.T, one string, sheet any) error {
	t.Helper()
	return gcf.Unmarshal(payloadOf(t, string(sheetJSON(one))), sheet)
}

func TestGCFTagsHideAndRename(t *testing.T) {
	bothWays[Tagged, taggedSheet](t, "tags", func(t *testing.T, one *Tagged, sheet any) {
		*one = Tagged{Name: "a", Password: "b", Hidden: "c", Address: &Address{City: "d"}}
		encodesAs(t, sheet, sheetJSON(`{"n":"a"}`))
		err := decodeOne(t, `{"n":"w","name":"x","password":"x","Password":"x","Hidden":"x","-":"x","city":"x"}`, sheet)
		if want := (Tagged{Name: "w", Password: "b", Hidden: "c", Address: &Address{City: "d"}}); err != nil || !reflect.DeepEqual(*one, want) {
			t.Errorf("got %+v, %v", *one, err)
		}
	})
}

func TestEncodeBeyondTheProperty(t *testing.T) {
	for name, c := range map[string]struct {
		value Departed
		want  string
	}{
		"pointer marshaler on a map value": {Departed{Secrets: map[string]Secret{"k": {"leak"}}}, `{"Secrets":{"k":"redacted"}}`},
		"pointer marshaler in an any":      {Departed{Any: Secret{"leak"}}, `{"Any":"redacted"}`},
		"nil pointer in an any":            {Departed{Any: (*Celsius)(nil)}, `{"Any":null}`},
		"interface with methods":           {Departed{Stringer: time.Second, Promised: &Secret{}}, `{"Stringer":1000000000,"Promised":"redacted"}`},
		"unexported embedded pointer":      {Departed{private: &private{true}}, `{"Promoted":true}`},
		"quoted uint64":                    {Departed{Huge: 1<<64 - 1}, `{"Huge":"18446744073709551615"}`},
	} {
		bothWays[Departed, departedSheet](t, name, func(t *testing.T, one *Departed, sheet any) {
			*one = c.value
			encodesAs(t, sheet, sheetJSON(c.want))
		})
	}
}

func TestEncodeRefusesBothWays(t *testing.T) {
	var itself any
	itself = &itself
	list, object, holder := []any{nil}, map[string]any{}, &Departed{}
	list[0], object["again"], holder.Any = list, object, holder
	for name, c := range map[string]struct {
		value      Departed
		code, path string
	}{
		"pointer cycle":    {Departed{Any: itself}, fault.LimitExceeded, "one.Any"},
		"slice cycle":      {Departed{Any: list}, fault.LimitExceeded, "one.Any[0]"},
		"map cycle":        {Departed{Any: object}, fault.LimitExceeded, "one.Any.again"},
		"struct cycle":     {*holder, fault.LimitExceeded, "one.Any.Any"},
		"channel":          {Departed{Any: []any{1, make(chan int)}}, fault.UnsupportedType, "one.Any[1]"},
		"boolean key":      {Departed{Any: map[bool]int{true: 1}}, fault.UnsupportedType, "one.Any"},
		"keys that clash":  {Departed{Any: map[string]int{"\xfe": 1, "\xff": 2}}, fault.DuplicateKey, "one.Any"},
		"half RawMessage":  {Departed{Message: json.RawMessage(`{"a":`)}, fault.InvalidJSON, "one.Message"},
		"empty RawMessage": {Departed{Message: json.RawMessage{}}, fault.InvalidJSON, "one.Message"},
		"bad Number":       {Departed{Number: "0x10"}, fault.UnsupportedValue, "one.Number"},
		"huge Number":      {Departed{Number: "9223372036854775808"}, fault.OutOfRange, "one.Number"},
	} {
		bothWays[Departed, departedSheet](t, name, func(t *testing.T, one *Departed, sheet any) {
			*one = c.value
			_, err := gcf.Marshal(sheet)
			if got := wantError(t, err, c.code); !strings.HasPrefix(got.Path, c.path) {
				t.Errorf("path %q, want it to start with %q", got.Path, c.path)
			}
		})
	}
}

func TestDecodeBeyondTheProperty(t *testing.T) {
	for name, c := range map[string]struct {
		before func() Departed
		input  string
		want   Departed
		code   string
	}{
		"integer in an any":           {input: `{"Any":[9007199254740993,0.5]}`, want: Departed{Any: []any{int64(9007199254740993), 0.5}}},
		"two cases that would merge":  {input: `{"Any":{"a":1},"ANY":{"b":2}}`, code: fault.DuplicateKey},
		"unexported embedded pointer": {input: `{"Promoted":true}`, want: Departed{private: &private{true}}},
		"quoted null for a method":    {input: `{"Tally":null}`, want: Departed{Tally: 1}},
		"short array":                 {func() Departed { return Departed{Pair: &[2]int{8, 9}} }, `{"Pair":[1]}`, Departed{Pair: &[2]int{1, 0}}, ""},
		"reused slice":                {func() Departed { return Departed{Items: []Item{{Count: 3}}} }, `{"Items":[{"sku":"a"}]}`, Departed{Items: []Item{{SKU: "a"}}}, ""},
		"pointer in an any":           {func() Departed { return Departed{Any: &Item{Count: 3}} }, `{"Any":{"sku":"a"}}`, Departed{Any: &Item{SKU: "a", Count: 3}}, ""},
		"null over a pointer":         {func() Departed { return Departed{Any: &Item{}} }, `{"Any":null}`, Departed{}, ""},
		"anonymous struct in an any":  {func() Departed { return Departed{Any: &struct{ Tally }{}} }, `{"Any":7}`, Departed{Any: &struct{ Tally }{Tally{1}}}, ""},
		"pointer in an interface":     {func() Departed { return Departed{Stringer: new(time.Duration)} }, `{"Stringer":5}`, Departed{Stringer: new(time.Duration(5))}, ""},
		"nil interface with methods":  {input: `{"Stringer":5}`, code: fault.TypeMismatch},
		"long array":                  {input: `{"Pair":[1,2,3]}`, code: fault.TypeMismatch},
		"key out of range":            {input: `{"Keys":{"128":1}}`, code: fault.TypeMismatch},
		"not quoted":                  {input: `{"Huge":1}`, code: fault.TypeMismatch},
	} {
		bothWays[Departed, departedSheet](t, name, func(t *testing.T, one *Departed, sheet any) {
			if c.before != nil {
				*one = c.before()
			}
			if err := decodeOne(t, c.input, sheet); c.code != "" {
				_ = wantError(t, err, c.code)
			} else if err != nil || !reflect.DeepEqual(*one, c.want) {
				t.Errorf("error %v\n got: %+v\nwant: %+v", err, *one, c.want)
			}
		})
	}
}
