package walker

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// Root returns the functions for a value of type t as the root of a payload.
func Root(t reflect.Type) (codec.Untyped, *fault.Error) {
	if generated, ok := codec.Generated(t); ok {
		return generated, nil
	}
	c := coderOf(t)
	return codec.Untyped{Type: t, Encode: c.encode, Decode: c.decode}, nil
}
