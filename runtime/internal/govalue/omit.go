package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

type test = func(memory.Address) bool

// omission returns the test for leaving out a field of type t, or nil if it is always written.
func omission(t reflect.Type, options tag.Tag) test {
	var empty test
	if options.OmitEmpty {
		empty = emptyTest(t)
	}
	if !options.OmitZero {
		return empty
	}
	zero := zeroTest(t)
	if empty == nil {
		return zero
	}
	return func(p memory.Address) bool { return empty(p) || zero(p) }
}

func emptyTest(t reflect.Type) test {
	switch t.Kind() {
	case reflect.Pointer:
		return equalsZero[memory.Address]
	case reflect.Slice:
		return func(p memory.Address) bool {
			_, n := memory.Slice(p)
			return n == 0
		}
	case reflect.Array, reflect.Map:
		return func(p memory.Address) bool { return valueAt(t, p).Len() == 0 }
	case reflect.Interface:
		return func(p memory.Address) bool { return valueAt(t, p).IsNil() }
	}
	if kind := scalarOf(t.Kind()); kind != nil {
		return kind.isZero
	}
	return nil
}

func equalsZero[T comparable](p memory.Address) bool {
	var zero T
	return *memory.As[T](p) == zero
}

type zeroer interface{ IsZero() bool }

func zeroTest(t reflect.Type) test {
	switch {
	case has[zeroer](t):
		return func(p memory.Address) bool { return as[zeroer](t, p).IsZero() }
	case t.Implements(reflect.TypeFor[zeroer]()):
		// A pointer or an interface, whose method is not called on nil.
		return func(p memory.Address) bool {
			v := valueAt(t, p)
			if v.Kind() == reflect.Interface && !v.IsNil() {
				v = v.Elem()
			}
			return leadsOn(v) && v.IsNil() || v.Interface().(zeroer).IsZero()
		}
	}
	return func(p memory.Address) bool { return valueAt(t, p).IsZero() }
}
