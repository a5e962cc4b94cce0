package delta_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// A root must survive every layout that real data reaches.
func TestPublicResponsesVerify(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "responses"), "*", "*.json"))
	if len(files) == 0 {
		t.Fatal("there are no responses")
	}
	for i, file := range files {
		if i%4 != 0 && !testenv.Long() {
			continue
		}
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		layout := []gcf.Option{nil, gcf.Compact(), gcf.References()}[i%3]
		p, c := pair[json.RawMessage](layout)
		exchange(t, p, c, text, "full")
		held, _ := exchange(t, p, c, text, "unchanged")
		var got, want any
		if json.Unmarshal(held, &got) != nil || json.Unmarshal(text, &want) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the consumer has another value", file)
		}
	}
}
