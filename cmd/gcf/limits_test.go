package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func TestDefaultsAreTheLibrarys(t *testing.T) {
	_, input := gcf.FromJSON(make([]byte, defaultInputSize+1))
	const rows = 1 << 14
	bomb := fmt.Sprintf("GCF profile=generic\n## [%d]{a,b=%s}\n%s", rows, strings.Repeat("x", 1<<16), strings.Repeat("1\n", rows))
	_, output := gcf.ToJSON([]byte(bomb))
	for err, limit := range map[error]int{input: defaultInputSize, output: defaultOutputSize} {
		if want := fmt.Sprintf("larger than %d bytes", limit); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestIndentHoldsToItsLimitExactly(t *testing.T) {
	for _, compact := range []string{`1`, `[]`, `{"a":{}}`, `[[1,[]],{"a,\"[":"\\","b":[{"c":":"}]}]`} {
		indented, err := indent([]byte(compact), defaultOutputSize)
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
