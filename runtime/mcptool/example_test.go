package mcptool_test

import (
	"fmt"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func ExamplePrimer() {
	primer := mcptool.Primer()
	fmt.Println(primer[:strings.Index(primer, ";")])
	fmt.Println(strings.Contains(primer, "pack_root"), strings.Contains(mcptool.Primer(mcptool.Deltas()), "pack_root"))
	// Output:
	// Results starting with "GCF" are JSON data in a compact form
	// false true
}
