package mcpwire

import "testing"

func TestStructuredContentThatSaysMore(t *testing.T) {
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
		{[]string{"3"}, `{"deleted":3}`, true},
		{[]string{`["a.txt"]`}, `{"errors":["a.txt"]}`, true},
		{[]string{`{"ab":1}`}, `{"a b":1}`, true},
		{[]string{`{"a":12}`}, `{"a":1}`, true},
		{[]string{`{"a":1 2}`}, `{"a":12}`, true},
		{[]string{`{"a":1} and more`}, `{"a":1}`, true},
		{[]string{`{"a":25000000000000000000}`}, `{"a":25000000000000000001}`, true},
		{[]string{`{"a":0.1}`}, `{"a":0.10000000000000000001}`, true},
		{[]string{`{"a":9007199254740992}`}, `{"a":9007199254740993}`, true},
		{[]string{`[1e999,1]`}, `[1e998,1]`, true},
		{[]string{`[10]`}, `[1]`, true},
		{[]string{`[0.10000000000000000001,9007199254740993,12345678901234567890123,1E2]`}, `[0.1,9007199254740992,1.2345678901234568e+22,100]`, false},
		{[]string{"3"}, `{"result":3}`, false},
		{[]string{"[]"}, `{"entities":[]}`, false},
		{[]string{"None."}, `{"rows":null,"next":null}`, false},
		{[]string{"2 users"}, `{"users":{"ada":{},"bob":{}}}`, true},
		{[]string{"2 users"}, `{"users":{"ada":null,"bob":null}}`, true},
		{[]string{"2 users"}, `{"ada":{},"bob":{}}`, true},
		{[]string{"None."}, `{"rows":null,"ok":false}`, true},
	} {
		c := &call{Rules: NewServer(nil).all}
		c.server.kind = converted
		for i, text := range tt.texts {
			c.add(i, "", text)
		}
		if got := !c.partsRepeat(tt.structured); got != tt.adds {
			t.Errorf("%q and %s: got %v", tt.texts, tt.structured, got)
		}
	}
}
