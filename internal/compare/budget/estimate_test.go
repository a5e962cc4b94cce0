package budget

import (
	"maps"
	"slices"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/tiktoken-go/tokenizer/codec"
)

// TestEstimate logs, under -v, the figures in docs/smaller.md.
func TestEstimate(t *testing.T) {
	o200k := codec.NewO200kBase()
	ceilings := map[string]float64{"Go names and paths": 1.9, "hashes": 1.5, "outside ASCII": 2.5}
	families := corpus(t)
	for _, family := range slices.Sorted(maps.Keys(families)) {
		var ratios []float64
		for label, names := range families[family] {
			for _, budget := range []int{200, 1000, 8000} {
				data, err := graph.Pack(graphOf(names), budget, nil)
				if err != nil {
					t.Fatal(err)
				}
				var packed graph.Payload
				if err := packed.UnmarshalGCF(data); err != nil {
					t.Fatal(err)
				}
				actual, err := o200k.Count(string(data))
				if err != nil {
					t.Fatal(err)
				}
				ratio := float64(packed.Tokens) / float64(actual)
				if ratio < 1 || ratio > ceilings[family] {
					t.Errorf("%s in %d tokens: the estimate is %d and the count %d", label, budget, packed.Tokens, actual)
				}
				ratios = append(ratios, ratio)
			}
		}
		t.Logf("%s: %.2f to %.2f times the count", family, slices.Min(ratios), slices.Max(ratios))
	}
}
