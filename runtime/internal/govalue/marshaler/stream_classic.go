//go:build !goexperiment.jsonv2

package marshaler

import (
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
)

// No type has the methods of encoding/json/v2 here. See stream.go.
type (
	// MarshalerTo stands in for the interface of that name.
	MarshalerTo interface{ absent() }
	// UnmarshalerFrom stands in for the interface of that name.
	UnmarshalerFrom interface{ absent() }
)

// EncodeTo declines.
func EncodeTo(*writer.Writer, MarshalerTo, bool) bool { return false }

// DecodeFrom declines.
func DecodeFrom(*reader.Reader, UnmarshalerFrom, bool) bool { return false }
