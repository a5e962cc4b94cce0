// Package v2 is a user's code that needs what version 2 of wire added. Do not edit it.
package v2

import "time"

// Login reaches a method that only encoding/json/v2 calls.
type Login struct {
	User     string   `json:"user"`
	Password Password `json:"password"`
}

// Password hides itself from Go 1.27.
type Password string

// AppendText writes stars.
func (Password) AppendText(dst []byte) ([]byte, error) { return append(dst, "***"...), nil }

// Stock was generated with -compact.
type Stock []Item

// Item has a key.
type Item struct {
	SKU string `json:"sku" gcf:",key"`
	Qty int    `json:"qty"`
}

// Ticket has many optional fields.
type Ticket struct {
	Title    *string `json:"title,omitempty"`
	Body     *string `json:"body,omitempty"`
	State    string  `json:"state,omitempty"`
	Number   *int    `json:"number,omitempty"`
	Locked   bool    `json:"locked,omitempty"`
	Comments int     `json:"comments,omitempty"`
	Opened   *Stamp  `json:"opened,omitempty"`
	Closed   *Stamp  `json:"closed,omitempty"`
}

// Stamp has the JSON methods of the time that it embeds.
type Stamp struct{ time.Time }
