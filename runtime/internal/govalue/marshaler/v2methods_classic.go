//go:build !goexperiment.jsonv2 || !go1.27

package marshaler

import (
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
)

// No type has the methods of encoding/json/v2 here. See v2methods.go.
type (
	// To stands in for MarshalerTo.
	To interface{ absent() }
	// From stands in for UnmarshalerFrom.
	From interface{ absent() }
)

// EncodeTo declines.
func EncodeTo(*writer.Writer, To, bool) bool { return false }

// DecodeFrom declines.
func DecodeFrom(*reader.Reader, From, bool) bool { return false }
