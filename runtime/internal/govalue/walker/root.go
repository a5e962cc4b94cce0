package walker

import (
	"reflect"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

type root struct {
	codec.Untyped
	refusal error
}

var roots sync.Map // reflect.Type to *root

// Root returns the functions for a value of type t as the root of a payload.
func Root(t reflect.Type) (codec.Untyped, *fault.Error) {
	cached, ok := roots.Load(t)
	if !ok {
		cached, _ = roots.LoadOrStore(t, newRoot(t))
	}
	r := cached.(*root)
	if r.refusal != nil {
		return codec.Untyped{}, unsupported(r.refusal)
	}
	return r.Untyped, nil
}

func newRoot(t reflect.Type) *root {
	if generated, ok := generatedFor(t); ok {
		return &root{Untyped: generated}
	}
	c := coderOf(t)
	r := &root{Untyped: codec.Untyped{Type: t, Encode: c.encode, Decode: c.decode}}
	if g := copierOf(t); g != nil {
		r.ToGraph, r.FromGraph, r.refusal = g.toGraph, g.fromGraph, g.refusal
	}
	return r
}

// unsupported makes a new error each time, since whoever gets one may add to it.
func unsupported(refusal error) *fault.Error { return fault.New(fault.UnsupportedType, "%v", refusal) }
