package gcf_test

import (
	"fmt"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// One error names each required member that a payload lacks.
func ExampleUnmarshal_required() {
	type Item struct {
		SKU string `json:"sku" gcf:",required"`
		Qty int    `json:"qty" gcf:",required"`
	}
	var items []Item
	err := gcf.Unmarshal([]byte("GCF profile=generic\n## [2]{sku}\nA-1\n-\n"), &items)
	fmt.Println(err)
	// Output:
	// gcf: line 3, column 1: [0].qty: 3 required members are missing or null: [].qty (lines 3, 4), [1].sku (line 4); write each with a value (missing_field)
}
