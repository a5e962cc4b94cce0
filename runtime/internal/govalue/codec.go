package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/direct"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// Codec holds the generated functions of the type T. It has none if T only has methods so that it
// does not inherit those of a type that it embeds.
type Codec[T any] struct {
	Encode func(*direct.Encoder, int, *T)
	Decode func(*reader.Reader, *T)
	// ToGraph and FromGraph copy the fields with graph roles. They are nil if T is no graph.
	ToGraph, FromGraph func(*graphwire.Graph, *T)
}

// Hook is a Codec of any type.
type Hook interface{ untyped() Untyped }

// Hooked is a pointer to a type with generated code, or to one that embeds such a type.
type Hooked interface{ GCFCodec() Hook }

// Untyped is a Codec that takes the address of a value of its Type.
type Untyped struct {
	Type               reflect.Type
	Print              func(*direct.Encoder, int, memory.Address) // nil without generated code
	Encode             func(*record.Writer, memory.Address)       // always the walker's
	Decode             func(*reader.Reader, memory.Address)
	ToGraph, FromGraph func(*graphwire.Graph, memory.Address)
}

func (c Codec[T]) untyped() Untyped {
	u := Untyped{Type: reflect.TypeFor[T]()}
	if c.Decode != nil {
		u.Print = func(e *direct.Encoder, i int, p memory.Address) { c.Encode(e, i, memory.As[T](p)) }
		u.Decode = func(r *reader.Reader, p memory.Address) { c.Decode(r, memory.As[T](p)) }
	}
	if c.ToGraph != nil {
		u.ToGraph = func(g *graphwire.Graph, p memory.Address) { c.ToGraph(g, memory.As[T](p)) }
		u.FromGraph = func(g *graphwire.Graph, p memory.Address) { c.FromGraph(g, memory.As[T](p)) }
	}
	return u
}

// Generated returns the code that was generated for exactly the type t. A method that t only
// inherits from a type it embeds does not count, since it would drop t's own fields.
func Generated(t reflect.Type) (u Untyped, ok bool) {
	hooked, ok := reflect.New(t).Interface().(Hooked)
	if !ok {
		return u, false
	}
	// A generated method never looks at its receiver. Only the way to an inherited one, through
	// a nil pointer or interface, can panic.
	defer func() { ok = recover() == nil && u.Type == t }()
	return hooked.GCFCodec().untyped(), true
}
