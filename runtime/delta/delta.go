// Package delta answers a repeated query with only what has changed since the reader's last answer.
//
// Each answer names its content by a hash, the pack root. The reader sends that root with its next
// query, and a [Producer] replies that nothing has changed, with a delta, or with a full payload.
// A [Consumer] takes any of the three, and checks the result against the root.
//
// The value may be of any type. A delta names the rows of its largest list that have changed, if a
// field of theirs is tagged gcf:",key" or [Key] names one, or else the members of a map. It also has
// the members around the list that have changed, and the new order.
//
// The format itself defines deltas for two kinds of value, and those get its payloads. A graph is a
// struct with a field tagged gcf:",symbols". A keyed set is a slice, or a struct whose one field is a
// slice, of structs that hold only scalars and a tagged key. Its delta cannot say a new order, which
// is therefore sent in full. For any other value, the root and the delta are an extension of gcfgen's.
//
// The scalars of a keyed set are strings, numbers, booleans, times, []byte, types with MarshalText,
// and pointers to those. For an interface or a type with MarshalJSON, its value decides. A row is not
// nil, and embeds no pointer. The key and the table are named with letters, digits and underscores,
// and no column's name holds ">", a tab or a line feed. A value that breaks one of these rules gets
// the extension.
package delta

import (
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// Check returns the error that every call of a [Producer] or [Consumer] of T would return, as for a
// graph with wrong tags, or nil.
func Check[T any]() error { return formOf[T]().check() }

// form is how values of T are written and read.
type form[T any] struct {
	*govalue.Coder
	pointer bool             // T points to the Coder's type
	schema  deltawire.Schema // if that is a keyed set
	err     *fault.Error
}

func formOf[T any]() *form[T] {
	f, t := new(form[T]), reflect.TypeFor[T]()
	f.pointer = t.Kind() == reflect.Pointer
	if f.pointer {
		t = t.Elem()
	}
	f.Coder, f.err = govalue.Root(t)
	if f.err != nil || f.isGraph() {
		return f
	}
	name, row, ok := govalue.KeyedSet(t)
	schema := deltawire.Schema{Name: name, Columns: row.Names, Key: slices.Index(row.Names, row.Key)}
	if ok && schema.Check() == nil {
		f.schema = schema
	}
	return f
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

// source returns the address of the value in *v.
func (f *form[T]) source(v *T) (memory.Address, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	p := memory.AddressOf(v)
	if f.pointer {
		p = *memory.As[memory.Address](p)
	}
	if p == nil {
		return nil, fault.AsError(fault.New(fault.UnsupportedValue, "the %T is nil; pass an empty value for an empty result", *v))
	}
	return p, nil
}

// target makes room for a value in *v, and returns its address.
func (f *form[T]) target(v *T) memory.Address {
	if !f.pointer {
		return memory.AddressOf(v)
	}
	p := reflect.New(f.Type).UnsafePointer()
	*memory.As[memory.Address](memory.AddressOf(v)) = p
	return p
}
