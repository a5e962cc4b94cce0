//go:build !goexperiment.jsonv2 || !go1.27

package govalue

import (
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
)

// No type has the methods of encoding/json/v2 here. See v2methods.go.
type (
	// marshalerTo stands in for MarshalerTo.
	marshalerTo interface{ absent() }
	// unmarshalerFrom stands in for UnmarshalerFrom.
	unmarshalerFrom interface{ absent() }
)

// encodeTo declines.
func encodeTo(*record.Writer, marshalerTo, bool) bool { return false }

// decodeFrom declines.
func decodeFrom(*reader.Reader, unmarshalerFrom, bool) bool { return false }
