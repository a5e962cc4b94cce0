//go:build goexperiment.jsonv2 && !go1.27

package marshaler

import "encoding/json/jsontext"

// See jsontext_v2.go.
type (
	// Encoder is what MarshalJSONTo takes.
	Encoder = jsontext.Encoder
	// Decoder is what UnmarshalJSONFrom takes.
	Decoder = jsontext.Decoder
)
