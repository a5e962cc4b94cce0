package fit_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func TestOffsetMovesParallelLists(t *testing.T) {
	for document, want := range map[string]string{
		`{"time":["a","b","c"],"temp":[8,9,10],"units":["s","K"]}`:             `{"time":["c"],"temp":[10],"units":["s","K"]}`,
		`{"time":["a","b","c"],"sets":[{"temp":[8,9,7]}],"by":{"n":[1,2,3]}}`:  `{"time":["c"],"sets":[{"temp":[7]}],"by":{"n":[3]}}`,
		`{"a":{"x":[{"n":1},{"n":2},{"n":3}]},"b":{"x":[{"n":4},5,{"n":6}]}}`:  `{"a":{"x":[{"n":3}]},"b":{"x":[{"n":6}]}}`,
		`{"columns":["a","b","c"],"rows":[[1,2,3],[4,5,6],[7,8,9]]}`:           `{"columns":["a","b","c"],"rows":[[7,8,9]]}`,
		`{"items":[{"tags":[1,2,3]},{"tags":[4,5,6]},{"tags":[7,8,9]}],"n":3}`: `{"items":[{"tags":[7,8,9]}],"n":3}`,
	} {
		for _, layout := range []gcf.Option{nil, gcf.Compact(), gcf.References()} {
			payload, err := gcf.FromJSON([]byte(document), gcf.Offset(2), layout)
			inspect(t, payload, err)
			checkValue(t, payload, json.RawMessage(want))
		}
	}
}

func TestPagesOfParallelListsAddUp(t *testing.T) {
	type series struct {
		Note   string
		Time   []string
		Values map[string][]int
	}
	for _, note := range []string{"short", strings.Repeat("is shortened ", 500)} {
		want, got := series{Note: note, Values: map[string][]int{}}, series{Note: note, Values: map[string][]int{}}
		for i := range 300 {
			want.Time = append(want.Time, fmt.Sprint("minute ", i))
			for _, name := range []string{"rain", "temp", "wind"} {
				want.Values[name] = append(want.Values[name], i)
			}
		}
		for len(got.Time) < len(want.Time) {
			payload, err := gcf.Marshal(want, gcf.Budget(200, quarters), gcf.Offset(len(got.Time)))
			h := inspect(t, payload, err)
			var part series
			err = gcf.Unmarshal(payload, &part, gcf.AllowCut())
			if err != nil || h.Rows == 0 || quarters(payload) > 200 || !strings.Contains(string(payload), "Time, like each list of its length, has") {
				t.Fatalf("%v\n%s", err, payload)
			}
			got.Time = append(got.Time, part.Time...)
			for name, values := range part.Values {
				got.Values[name] = append(got.Values[name], values...)
				if len(values) != len(part.Time) {
					t.Fatalf("%s is not cut with the times:\n%s", name, payload)
				}
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("the pages add up to %v", got)
		}
	}
}
