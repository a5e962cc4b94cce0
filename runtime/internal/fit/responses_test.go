package fit_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func TestPublicResponsesFit(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "responses"), "*", "*.json"))
	if len(files) == 0 {
		t.Fatal("found no responses")
	}
	o200k := codec.NewO200kBase()
	for i, file := range files {
		if i%testenv.Size(8, 1) != 0 {
			continue
		}
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			count := func(text []byte) int {
				n, err := o200k.Count(string(text))
				if err != nil {
					t.Fatal(err)
				}
				return n
			}
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for j, budget := range []int{500, 2000, 10_000} {
				layout := []gcf.Option{gcf.Canonical(), gcf.Compact(), gcf.Dense(), gcf.References()}[(i+j)%4]
				for name, counter := range map[string]func([]byte) int{"o200k": count, "the estimate": nil} {
					payload, err := gcf.FromJSON(data, layout, gcf.Budget(budget, counter))
					if err == nil {
						_, err = gcf.ToJSON(payload, gcf.AllowCut())
					}
					if n := count(payload); err != nil || n > budget {
						t.Errorf("by %s: %d tokens of %d, %v", name, n, budget, err)
					}
				}
			}
		})
	}
}
