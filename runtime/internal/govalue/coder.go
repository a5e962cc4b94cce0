// Package govalue takes Go values to and from payloads. The files encode.go and decode.go have the way for a
// whole payload, and form.go tells what a type says of its values.
//
// Most of the rest is the walker, for values whose type is known only at run time. It follows the
// same rules as generated code, which calls it for marshalers, map keys and the "string" option. It hands
// over to a generated decoder wherever a value has one. It encodes into a record, so a generated encoder,
// which does not, takes only a whole value.
//
// Each type is examined once and becomes a Coder, which works on the address of a value. That is
// what lets a method with a pointer receiver run wherever the value came from.
package govalue

import (
	"reflect"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/direct"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

type (
	encoder = func(*record.Writer, memory.Address)
	decoder = func(*reader.Reader, memory.Address)
)

// Coder writes and reads the values of one type. Each function takes the address of such a value.
type Coder struct {
	Type   reflect.Type
	Encode encoder
	Decode decoder
	// ToGraph and FromGraph copy the fields with graph roles. They are nil if the type is no graph.
	ToGraph, FromGraph func(*graphwire.Graph, memory.Address)

	print    func(*direct.Encoder, int, memory.Address) // the generated encoder, if there is one
	badRoles *fault.Error                               // a fault only where the graph is the root
}

// Root returns the Coder for a value of type t that is the root of a payload.
func Root(t reflect.Type) (*Coder, *fault.Error) {
	c := coderOf(t)
	return c, fresh(c.badRoles)
}

var coders sync.Map // reflect.Type to *Coder

func coderOf(t reflect.Type) *Coder {
	if c, ok := coders.Load(t); ok {
		return c.(*Coder)
	}
	b := builder{}
	c := b.coder(t)
	for t, c := range b {
		coders.LoadOrStore(t, c)
	}
	return c
}

// builder holds coders until all that refer to each other are complete. A recursive type meets
// its own coder unfinished, so the functions of a coder are looked up when they are called.
type builder map[reflect.Type]*Coder

func (b builder) coder(t reflect.Type) *Coder {
	if c, ok := coders.Load(t); ok {
		return c.(*Coder)
	}
	if c := b[t]; c != nil {
		return c
	}
	c := &Coder{Type: t}
	b[t] = c
	c.Encode, c.Decode = b.byKind(t)
	c.useMethods()
	if generated, ok := generatedFor(t); ok && generated.Decode != nil && !Departs(t) {
		generated.Encode = c.Encode // generated code writes no record
		*c = generated
	} else if graph := newCopier(t); graph.links != nil {
		c.ToGraph, c.FromGraph, c.badRoles = graph.toGraph, graph.fromGraph, graph.refusal
	}
	return c
}

func (b builder) byKind(t reflect.Type) (encoder, decoder) {
	switch t.Kind() {
	case reflect.Struct:
		return b.structCoder(t)
	case reflect.Pointer:
		return pointerCoder(b.coder(t.Elem()))
	case reflect.Slice:
		return sliceCoder(t, b.coder(t.Elem()))
	case reflect.Array:
		return arrayCoder(t, b.coder(t.Elem()))
	case reflect.Map:
		return mapCoder(t, b.coder(t.Elem()))
	case reflect.Interface:
		return interfaceCoder(t)
	}
	return scalarCoder(t)
}

// refuse returns functions that fail on any value. As in encoding/json, a type without a form is
// no fault until a value of it turns up.
func refuse(refusal *fault.Error) (encoder, decoder) {
	encode := func(w *record.Writer, _ memory.Address) { record.Fail(w, fresh(refusal)) }
	decode := func(r *reader.Reader, _ memory.Address) {
		if !reader.Null(r) && r.Present() {
			reader.Take(r)
			reader.Fail(r, fresh(refusal))
		}
	}
	return encode, decode
}

func unfit(format string, args ...any) *fault.Error {
	return fault.New(fault.UnsupportedType, format, args...)
}

// fresh copies an error that is kept for a type, since whoever gets one may add to it.
func fresh(refusal *fault.Error) *fault.Error {
	if refusal == nil {
		return nil
	}
	return new(*refusal)
}

// valueAt returns the value of type t at p, settable whether or not its field is exported.
func valueAt(t reflect.Type, p memory.Address) reflect.Value { return reflect.NewAt(t, p).Elem() }
