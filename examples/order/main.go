// Order is the README's first example. It prints one order as GCF.
//
//	go generate ./examples/order
//	go run ./examples/order
package main

import (
	"io"
	"log"
	"os"
)

//go:generate go tool gcfgen
type Order struct {
	ID    int    `json:"id"`
	Items []Item `json:"items"`
}

type Item struct {
	SKU   string  `json:"sku"`
	Qty   int     `json:"qty"`
	Price float64 `json:"price"`
	Note  string  `json:"note,omitempty"`
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(stdout io.Writer) error {
	order := Order{ID: 7, Items: []Item{
		{SKU: "A-1", Qty: 2, Price: 9.5},
		{SKU: "B-2", Qty: 1, Price: 24, Note: "gift wrap"},
		{SKU: "C-3", Qty: 12, Price: 0.75},
	}}
	out, err := order.MarshalGCF()
	if err != nil {
		return err
	}
	_, err = stdout.Write(out)
	return err
}
