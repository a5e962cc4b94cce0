//go:build goexperiment.jsonv2 && go1.27

package foreign

import "encoding/json/jsontext"

// MarshalJSONTo hides the value.
func (Token) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteValue([]byte(`{"Value":"***"}`))
}
