// Package govalue takes Go values to and from payloads. The codec files find the generated code of a type, and
// take a payload from its bytes to a decode function. The marshaler and map files serve generated code too.
//
// The rest is the walker, for values whose type is known only at run time. It follows the
// same rules as generated code, and hands over to a generated decoder wherever a value has one.
// It encodes into a record, so a generated encoder, which does not, takes only a whole value.
//
// Each type is examined once and becomes a coder, which works on the address of a value. That is
// what lets a method with a pointer receiver run wherever the value came from.
package govalue

import (
	"reflect"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

type (
	encoder = func(*record.Writer, memory.Address)
	decoder = func(*reader.Reader, memory.Address)
)

// coder writes and reads the values of one type.
type coder struct {
	encode encoder
	decode decoder
}

var coders sync.Map // reflect.Type to *coder

func coderOf(t reflect.Type) *coder {
	if c, ok := coders.Load(t); ok {
		return c.(*coder)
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
type builder map[reflect.Type]*coder

func (b builder) coder(t reflect.Type) *coder {
	if c, ok := coders.Load(t); ok {
		return c.(*coder)
	}
	if c := b[t]; c != nil {
		return c
	}
	c := new(coder)
	b[t] = c
	*c = byMethods(t, b.byKind(t))
	if hasV2Methods(t) {
		*c = v2First(t, new(*c), false)
	}
	if generated, ok := generatedFor(t); ok {
		c.decode = generated.Decode
	}
	return c
}

func (b builder) byKind(t reflect.Type) coder {
	switch t.Kind() {
	case reflect.Struct:
		return b.structCoder(t)
	case reflect.Pointer:
		return b.pointerCoder(t)
	case reflect.Slice:
		return b.sliceCoder(t)
	case reflect.Array:
		return b.arrayCoder(t)
	case reflect.Map:
		return b.mapCoder(t)
	case reflect.Interface:
		return interfaceCoder(t)
	}
	if kind := scalarOf(t.Kind()); kind != nil {
		return kind.coder
	}
	return refuse(unfit(`%v has no GCF form; tag the field gcf:"-"`, t))
}

// refuse returns a coder that fails on any value. As in encoding/json, a type without a form is
// no fault until a value of it turns up.
func refuse(refusal *fault.Error) coder {
	return coder{
		encode: func(w *record.Writer, _ memory.Address) { record.Fail(w, fresh(refusal)) },
		decode: func(r *reader.Reader, _ memory.Address) {
			if !reader.Null(r) && r.Present() {
				reader.Take(r)
				reader.Fail(r, fresh(refusal))
			}
		},
	}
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
