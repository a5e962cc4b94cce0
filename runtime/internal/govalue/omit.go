package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

type test = func(memory.Address) bool

// omission returns the test for leaving out a field of type t, or nil if it is always written.
func omission(t reflect.Type, options tag.Tag) test {
	switch empty, zero := emptyTest(t), zeroTest(t); {
	case options.OmitEmpty && options.OmitZero && empty != nil:
		return func(p memory.Address) bool { return empty(p) || zero(p) }
	case options.OmitZero:
		return zero
	case options.OmitEmpty:
		return empty
	}
	return nil
}

// emptyTest returns nil for a type that is never empty. The commonest kinds are tested without reflection.
func emptyTest(t reflect.Type) test {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return equalsZero[memory.Address]
	case kind == reflect.String:
		return equalsZero[string]
	case kind == reflect.Bool:
		return equalsZero[bool]
	case kind == reflect.Slice:
		return func(p memory.Address) bool { return len(*memory.As[[]byte](p)) == 0 }
	case kind == reflect.Array, kind == reflect.Map:
		return func(p memory.Address) bool { return valueAt(t, p).Len() == 0 }
	case kind == reflect.Interface, isScalar(t):
		return func(p memory.Address) bool { return valueAt(t, p).IsZero() }
	}
	return nil
}

func equalsZero[T comparable](p memory.Address) bool { return *memory.As[T](p) == *new(T) }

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
