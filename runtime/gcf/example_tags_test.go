package gcf_test

import (
	"fmt"
	"log"
	"time"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// A gcf tag goes beside the json tag where the two forms should differ.
func ExampleMarshal_tags() {
	type Order struct {
		ID     string    `json:"id"`                     // id
		Placed time.Time `json:"placed_at" gcf:"placed"` // a shorter name in GCF
		Note   string    `json:"note" gcf:",omitempty"`  // the json name, with other options
		Debug  string    `json:"debug" gcf:"-"`          // in JSON only
		Count  int       // Count
	}
	out, err := gcf.Marshal(Order{ID: "A-1", Placed: time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC), Debug: "cache miss", Count: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(out))
	// Output:
	// GCF profile=generic
	// id=A-1
	// placed=2026-03-01T09:30:00Z
	// Count=2
}
