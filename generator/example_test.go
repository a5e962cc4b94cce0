package generator_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/gcfgen/gcfgen/generator"
)

// A test can use Check to make sure that the committed files are up to date.
func ExampleGenerate() {
	_, err := generator.Generate(context.Background(), generator.Config{Dir: "testdata/report", Check: true})
	if faults, ok := errors.AsType[generator.Faults](err); ok {
		for _, fault := range faults {
			fmt.Println(fault)
		}
	}
	// Output:
	// report.go:7:2: Build.Done: chan struct{} has no GCF form; tag it gcf:"-"
}
