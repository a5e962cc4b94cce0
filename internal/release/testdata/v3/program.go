package v3

import (
	"fmt"
	"slices"
)

var stock = Stock{{"A-1", 2}, {"B-2", 1}}

// Write returns a payload of each kind, by name.
func Write() (map[string][]byte, error) {
	data, err := stock.MarshalGCF()
	return map[string][]byte{"stock": data}, err
}

// Read checks what Write returned.
func Read(payloads map[string][]byte) error {
	var got Stock
	if err := got.UnmarshalGCF(payloads["stock"]); err != nil || !slices.Equal(got, stock) {
		return fmt.Errorf("stock: got %+v, %v", got, err)
	}
	return nil
}
