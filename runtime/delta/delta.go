// Package delta answers a repeated query with only what has changed since the reader's last answer.
//
// Each answer names its content by a hash, the pack root. The reader sends that root with its next
// query, and a [Producer] replies that nothing has changed, with a delta, or with a full payload.
// A [Consumer] takes any of the three, and checks the result against the root.
//
// The type of the value is a graph, a keyed set, or a pointer to either. A graph is a struct with a
// field tagged gcf:",symbols". A keyed set is a slice, or a struct whose one field is a slice, of
// structs that hold only scalars, one of them tagged gcf:",key". The order of a set is not content.
package delta

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// Check returns nil if T is a graph or a keyed set, and otherwise the error that every call of a
// [Producer] or [Consumer] of T would return.
func Check[T any]() error { return formOf[T]().check() }

// form is how values of T are written and read.
type form[T any] struct {
	codec.Untyped
	pointer bool             // T points to the Untyped's type
	schema  deltawire.Schema // if that is not a graph
	err     *fault.Error
}

func formOf[T any]() *form[T] {
	f, t := new(form[T]), reflect.TypeFor[T]()
	f.pointer = t.Kind() == reflect.Pointer
	if f.pointer {
		t = t.Elem()
	}
	f.Untyped, f.err = walker.Root(t)
	if f.err != nil || f.isGraph() {
		return f
	}
	f.schema, f.err = schemaOf(t)
	fault.Detach(f.err, "deltas need a graph or a keyed set")
	return f
}

func schemaOf(t reflect.Type) (deltawire.Schema, *fault.Error) {
	name, row, err := walker.TableOf(t)
	schema := deltawire.Schema{Name: name, Columns: row.Columns, Key: row.Key}
	switch {
	case err != nil:
		return schema, err
	case row.Key < 0:
		return schema, fault.New(fault.UnsupportedType, `the rows of %v have no key; tag the field that identifies them gcf:",key"`, t)
	case row.Sparse != "":
		return schema, fault.New(fault.UnsupportedType, "the rows of %v lack %q when an embedded pointer is nil; embed the struct itself", t, row.Sparse)
	}
	return schema, schema.Check(fault.UnsupportedType)
}

func (f *form[T]) isGraph() bool { return f.ToGraph != nil }

// check returns why f cannot be used, if it cannot. It is nil in a zero Producer or Consumer.
func (f *form[T]) check() error {
	if f == nil {
		return fault.AsError(fault.New(fault.UnsupportedValue, "the producer or consumer is a zero value; make it with delta.NewProducer or delta.NewConsumer"))
	}
	if f.err == nil {
		return nil
	}
	// A copy, since a caller may change it.
	return fault.AsError(new(*f.err))
}

// source returns the address of the graph or set in *v.
func (f *form[T]) source(v *T) (rawmem.Address, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	p := rawmem.AddressOf(v)
	if f.pointer {
		p = *rawmem.As[rawmem.Address](p)
	}
	if p == nil {
		return nil, fault.AsError(fault.New(fault.UnsupportedValue, "the %T is nil; pass an empty value for an empty result", *v))
	}
	return p, nil
}

// target makes room for a graph or set in *v, and returns its address.
func (f *form[T]) target(v *T) rawmem.Address {
	if !f.pointer {
		return rawmem.AddressOf(v)
	}
	p := reflect.New(f.Type).UnsafePointer()
	*rawmem.As[rawmem.Address](rawmem.AddressOf(v)) = p
	return p
}
