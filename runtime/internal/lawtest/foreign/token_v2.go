//go:build goexperiment.jsonv2

package foreign

import "github.com/gcfgen/gcfgen/runtime/internal/custom"

// MarshalJSONTo hides the value.
func (Token) MarshalJSONTo(enc *custom.Encoder) error {
	return enc.WriteValue([]byte(`{"Value":"***"}`))
}
