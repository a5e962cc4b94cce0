//go:build goexperiment.jsonv2

package foreign

import "github.com/gcfgen/gcfgen/runtime/internal/govalue/marshaler"

// MarshalJSONTo hides the value.
func (Token) MarshalJSONTo(enc *marshaler.Encoder) error {
	return enc.WriteValue([]byte(`{"Value":"***"}`))
}
