//go:build goexperiment.jsonv2 && go1.27

package marshaler

import "encoding/json/jsontext"

// Only a file that asks for Go 1.27 may name these types under it, or go vet objects.
type (
	// Encoder is what MarshalJSONTo takes.
	Encoder = jsontext.Encoder
	// Decoder is what UnmarshalJSONFrom takes.
	Decoder = jsontext.Decoder
)
