// Package orders has the type that the installed generator is run on.
package orders

//go:generate go tool gcfgen
type Order struct {
	ID    int    `json:"id"`
	Items []Item `json:"items"`
}

type Item struct {
	SKU string `json:"sku"`
	Qty int    `json:"qty"`
}

type Query struct {
	ID int `json:"id"`
}

func Find(q Query) *Order { return &Order{ID: q.ID, Items: []Item{{"A-1", 2}, {"B-2", 1}}} }

// Reprint decodes an order and encodes it again, by methods that exist only once generated.
func Reprint(text string) ([]byte, error) {
	var o Order
	if err := o.UnmarshalGCF([]byte(text)); err != nil {
		return nil, err
	}
	return o.MarshalGCF()
}
