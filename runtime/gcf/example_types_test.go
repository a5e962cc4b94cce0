package gcf_test

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func ExampleMarshal_types() {
	type File struct {
		Name string `json:"name"`
		Size int    `json:"size,omitempty"`
	}
	type Release struct {
		Date   time.Time      `json:"date"`
		Parent *string        `json:"parent"`
		Tags   []string       `json:"tags"`
		Stats  map[string]int `json:"stats"`
		Files  []File         `json:"files"`
	}
	out, err := gcf.Marshal(Release{
		Date:  time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC),
		Tags:  []string{"stable", "lts"},
		Stats: map[string]int{"stars": 41, "forks": 3},
		Files: []File{{"app.zip", 2048}, {"NOTES", 0}},
	})
	show(out, err)
	// Output:
	// GCF profile=generic
	// date=2026-03-01T09:00:00Z
	// parent=-
	// tags[2]: stable,lts
	// ## stats
	//   forks=3
	//   stars=41
	// ## files [2]{name,size}
	// app.zip|2048
	// NOTES|~
}

func ExampleMarshal_numbers() {
	out, err := gcf.Marshal(struct {
		Price json.Number `json:"price"`
		Hash  uint64      `json:"hash,string"`
	}{"1234567890123456.780", 1 << 63})
	show(out, err)
	// Output:
	// GCF profile=generic
	// price=1234567890123456.78
	// hash="9223372036854775808"
}

func ExampleTableWriter_nested() {
	type Item struct {
		SKU string `json:"sku"`
		Qty int    `json:"qty"`
	}
	type Order struct {
		ID    int    `json:"id"`
		Items []Item `json:"items"`
	}
	tw := gcf.NewTableWriter[Order](os.Stdout, "orders")
	err := tw.Write(&Order{7, []Item{{"A-1", 2}, {"B-2", 1}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tw.Close())
	// Output:
	// GCF profile=generic
	// ## orders [?]
	// @0 {}
	//   id=7
	//   ## items [2]{sku,qty}
	//   A-1|2
	//   B-2|1
	// ##! summary counts=1
	// <nil>
}
