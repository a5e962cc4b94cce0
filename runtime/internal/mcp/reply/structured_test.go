package reply

import "testing"

func TestStructuredContentAddsOnlyWhatIsNew(t *testing.T) {
	for _, tt := range []struct {
		texts      []string
		structured string
		adds       bool
	}{
		{[]string{"{\n  \"a b\": [1, \"\\\"\"]\n}\n"}, `{"a b":[1,"\""]}`, false},
		{[]string{`{"b":2,"a":1.0}`}, `{"a":1,"b":2}`, false},
		{[]string{`[1,2]`}, `{"result":[1,2]}`, false},
		{[]string{"hello"}, `{"result":"hello"}`, false},
		{[]string{`{"a":1}`, "two"}, `{"result":[{"a":1},"two"]}`, false},
		{[]string{"Done."}, `{}`, false},
		{nil, `{}`, true},
		{nil, `{"result":[]}`, true},
		{[]string{"3"}, `{"deleted":3}`, true},
		{[]string{`{"ab":1}`}, `{"a b":1}`, true},
		{[]string{`{"a":12}`}, `{"a":1}`, true},
		{[]string{`{"a":1 2}`}, `{"a":12}`, true},
		{[]string{`{"a":1} and more`}, `{"a":1}`, true},
		{[]string{`{"a":25000000000000000000}`}, `{"a":25000000000000000001}`, true},
		{[]string{`{"a":0.10000000000000000001}`}, `{"a":0.1}`, true},
	} {
		if got := addsTo(tt.texts, tt.structured); got != tt.adds {
			t.Errorf("%q and %s: got %v", tt.texts, tt.structured, got)
		}
	}
}
