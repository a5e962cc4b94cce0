package gcf_test

import (
	"errors"
	"fmt"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func ExampleLenient() {
	reply := []byte("Here you are:\n\n```\n## [2]{SKU,qty}\n1042|4\nb2|9\n```\n")

	var rows []struct {
		SKU string `json:"sku"`
		Qty int    `json:"qty"`
	}
	var repairs []gcf.Repair
	err := gcf.Unmarshal(reply, &rows, gcf.Lenient(), gcf.ListRepairs(&repairs))

	fmt.Println(rows[0].SKU, rows[1].SKU, err)
	for _, r := range repairs {
		fmt.Println(r)
	}
	// Output:
	// 1042 b2 <nil>
	// line 3: the payload is inside a Markdown fence
	// line 4: the header line is missing
	// line 5: 1042 is a string without its quotes
}

func ExampleSalvage() {
	reply := []byte("GCF profile=generic\n## [40]{sku,qty}\na1|4\nb2|9\nc3|1")

	var rows []Stock
	err := gcf.Unmarshal(reply, &rows, gcf.Salvage())
	if short, ok := errors.AsType[*gcf.Error](err); ok && errors.Is(err, gcf.ErrTruncated) {
		fmt.Printf("got %d of %d rows, up to %s\n", short.Actual, short.Declared, rows[len(rows)-1].SKU)
	}
	// Output: got 2 of 40 rows, up to b2
}
