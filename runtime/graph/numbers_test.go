package graph_test

import (
	"math"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

type sized[N any] struct {
	Budget  N                `gcf:",budget"`
	Tokens  N                `gcf:",tokens"`
	Symbols []sizedSymbol[N] `gcf:",symbols"`
}

type sizedSymbol[N any] struct {
	Name       string  `gcf:",qname"`
	Kind       string  `gcf:",kind"`
	Score      float32 `gcf:",score"`
	Provenance string  `gcf:",provenance"`
	Distance   N       `gcf:",distance"`
}

func TestNumberOutOfRangeIsNamed(t *testing.T) {
	const far = oneA + "## distance_300\n@1 fn b 1.00 lsp\n@2 fn c 1.00 lsp\n"
	for _, in := range []string{" budget=300 tokens=1\n", " budget=1 tokens=300\n", far} {
		wantError(t, gcf.Unmarshal([]byte(start+in), new(sized[int8])), "out_of_range", "300 does not fit in int8")
	}
	huge := start + oneA + "@1 fn b 1" + strings.Repeat("0", 39) + ".00 lsp\n"
	wantError(t, gcf.Unmarshal([]byte(huge), new(sized[int8])), "out_of_range", "score 1e+39 does not fit in float32")
	for _, v := range []sized[uint64]{{Budget: math.MaxUint64}, {Tokens: math.MaxUint64}, {Symbols: []sizedSymbol[uint64]{{}, {Distance: math.MaxUint64}}}} {
		_, err := gcf.Marshal(v)
		wantError(t, err, "out_of_range", "18446744073709551615 does not fit in int")
	}
}
