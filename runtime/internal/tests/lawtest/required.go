package lawtest

import "time"

//go:generate go tool gcfgen -describe
type (
	requiredSheet Sheet[Booking]
	travellerRow  Traveller
)

// Booking has each kind of required member. No tag changes a name, so it holds the law too.
type Booking struct {
	// The code on
	// the ticket.
	Code   string      `json:"code" gcf:",required"`
	Notes  []string    `json:"notes" gcf:",required"` // may be null
	Cabin  Cabin       `json:"cabin"`
	Lead   Traveller   `json:"lead"`
	Others []Traveller `json:"others"`
	*Payment
	Margin int `json:"-"` // never shown
}

// Traveller is a flat row.
type Traveller struct {
	Name string `json:"name" gcf:",required"`
	Age  int    `json:"age" gcf:",required"`
	Seat *int   `json:"seat"`
}

// Payment is there as a whole or not at all.
type Payment struct {
	Paid time.Time `json:"paid" gcf:",required"` // when the money came
	Card string    `json:"card"`
}

// Cabin has constants.
type Cabin uint8

// The cabins.
const (
	Economy Cabin = iota + 1
	First
)
