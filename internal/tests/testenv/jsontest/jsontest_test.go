package jsontest_test

import (
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
)

func TestEqual(t *testing.T) {
	for _, tt := range []struct {
		a, b           string
		equal, inOrder bool
	}{
		{`[1e2, -0, "\u0041"]`, `[100,0,"A"]`, true, true},
		{`[{"a":1,"b":2}]`, `[{"b":2,"a":1}]`, true, false},
		{`9007199254740993`, `9007199254740992`, false, false},
		{`{"a":1,"a":1}`, `{"a":1}`, false, false},
		{`[1,2]`, `[2,1]`, false, false},
		{`"true"`, `true`, false, false},
		{`{}`, `[]`, false, false},
		{`1 2`, `1`, false, false},
	} {
		a, b := []byte(tt.a), []byte(tt.b)
		if err := jsontest.Equal(a, b); (err == nil) != tt.equal {
			t.Errorf("Equal(%s, %s) = %v", a, b, err)
		}
		if err := jsontest.EqualInOrder(a, b); (err == nil) != tt.inOrder {
			t.Errorf("EqualInOrder(%s, %s) = %v", a, b, err)
		}
	}
}
