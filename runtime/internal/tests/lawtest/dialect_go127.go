//go:build goexperiment.jsonv2 && go1.27

package lawtest

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
)

// MarshalJSONTo writes the complement, under the options of the call.
func (c Count) MarshalJSONTo(enc *jsontext.Encoder) error { return json.MarshalEncode(enc, ^int8(c)) }

// UnmarshalJSONFrom does not reverse it, to show that it ran.
func (c *Count) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return json.UnmarshalDecode(dec, (*int8)(c))
}
