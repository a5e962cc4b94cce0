package mcptool_test

import (
	"fmt"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func ExamplePrimer() {
	primer := mcptool.Primer()
	start, _, _ := strings.Cut(primer, ";")
	fmt.Println(start)
	fmt.Println(strings.Contains(primer, "pack_root"), strings.Contains(mcptool.Primer(mcptool.Deltas()), "pack_root"))
	// Output:
	// Results starting with "GCF" are JSON data in a compact form
	// false true
}
