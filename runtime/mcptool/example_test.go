package mcptool_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func ExamplePrimer() {
	format, err := mcptool.FormatFromEnv("SHOP_FORMAT")
	if err != nil {
		log.Fatal(err)
	}
	first, _, _ := strings.Cut(mcptool.Primer(format), "\n")
	fmt.Println(first)
	fmt.Printf("%q\n", mcptool.Primer(mcptool.JSON()))
	// Output:
	// Tool results that start with "GCF" are in a compact text format. Write tool arguments as usual.
	// ""
}
