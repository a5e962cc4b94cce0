package mcptool_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func ExampleConvertText() {
	const jobs = `[{"name":"build","state":"done"},{"name":"test","state":"running"},{"name":"ship","state":"waiting"}]`
	inBytes := mcptool.OnlyWhenSmallerBy(func(text []byte) int { return len(text) })
	text, err := mcptool.ConvertText(context.Background(), "list_jobs", jobs, inBytes)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// GCF profile=dense
	// ## [3]{name,state}
	// build|done
	// test|running
	// ship|waiting
}
