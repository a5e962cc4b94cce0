package main

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func TestIndentHoldsToItsLimitExactly(t *testing.T) {
	for _, compact := range []string{`1`, `[]`, `{"a":{}}`, `[[1,[]],{"a,\"[":"\\","b":[{"c":":"}]}]`} {
		indented, err := indent([]byte(compact), gcf.DefaultSizeLimit)
		if err != nil {
			t.Fatal(err)
		}
		var want bytes.Buffer
		if err := json.Indent(&want, []byte(compact), "", indentation); err != nil || want.String() != string(indented) {
			t.Errorf("got %s, want %s, %v", indented, &want, err)
		}
		if _, err := indent([]byte(compact), len(indented)); err != nil {
			t.Errorf("%s at the limit: %v", compact, err)
		}
		if _, err := indent([]byte(compact), len(indented)-1); err == nil {
			t.Errorf("%s passed one byte over the limit", compact)
		}
	}
}
