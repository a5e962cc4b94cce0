package gcf_test

import (
	"fmt"
	"log"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func ExampleEstimateTokens() {
	asJSON := []byte(`{"ok":true}`)
	asGCF, err := gcf.FromJSON(asJSON)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("GCF is cheaper:", gcf.EstimateTokens(asGCF) < gcf.EstimateTokens(asJSON))
	// Output: GCF is cheaper: false
}
