package gcf_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

type Stock struct {
	SKU   string `json:"sku" gcf:",key"`
	Shop  string `json:"shop"`
	Aisle string `json:"aisle"`
	Qty   int    `json:"qty"`
}

var stock = []Stock{{"a1", "main", "paint", 4}, {"b2", "main", "tools", 9}, {"c3", "main", "paint", 0}}

func ExampleTableWriter() {
	tw := gcf.NewTableWriter[Stock](os.Stdout, "stock")
	for _, row := range stock {
		if err := tw.Write(&row); err != nil {
			log.Fatal(err)
		}
	}
	if err := tw.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// GCF profile=generic
	// ## stock [?]{sku,shop,aisle,qty}
	// a1|main|paint|4
	// b2|main|tools|9
	// c3|main|paint|0
	// ##! summary counts=3
}

func ExampleRows() {
	r := strings.NewReader("GCF profile=generic\n## stock [?]{sku,qty}\na1|4\nb2|9\n##! summary counts=2\n")
	for row, err := range gcf.Rows[Stock](r, "stock", gcf.RequireComplete()) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(row.SKU, row.Qty)
	}
	// Output:
	// a1 4
	// b2 9
}

func ExampleGroupBy() {
	data, err := gcf.Marshal(stock, gcf.GroupBy("aisle"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(data))
	// Output:
	// GCF profile=generic
	// ## [3]{@sku,shop=main,aisle,qty} group=aisle
	// aisle=paint [2]
	// a1|4
	// c3|0
	// aisle=tools [1]
	// b2|9
}
