// Package v3 is a user's code that needs what version 3 of wire added. Do not edit it.
package v3

// Stock was generated with -compact.
type Stock []Item

// Item has a key.
type Item struct {
	SKU string `json:"sku" gcf:",key"`
	Qty int    `json:"qty"`
}
