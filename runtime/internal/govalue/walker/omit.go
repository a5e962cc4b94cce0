package walker

import (
	"reflect"
	"unsafe"

	"github.com/gcfgen/gcfgen/internal/tag"
)

type test = func(unsafe.Pointer) bool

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
	return func(p unsafe.Pointer) bool { return empty(p) || zero(p) }
}

func emptyTest(t reflect.Type) test {
	switch t.Kind() {
	case reflect.String:
		return equalsZero[string]
	case reflect.Bool:
		return equalsZero[bool]
	case reflect.Int:
		return equalsZero[int]
	case reflect.Int64:
		return equalsZero[int64]
	case reflect.Float64:
		return equalsZero[float64]
	case reflect.Pointer:
		return equalsZero[unsafe.Pointer]
	case reflect.Slice:
		return func(p unsafe.Pointer) bool { return len(*(*[]struct{})(p)) == 0 }
	case reflect.Array, reflect.Map:
		return func(p unsafe.Pointer) bool { return valueAt(t, p).Len() == 0 }
	}
	if _, scalar := scalarCoders[t.Kind()]; scalar || t.Kind() == reflect.Interface {
		return func(p unsafe.Pointer) bool { return valueAt(t, p).IsZero() }
	}
	return nil
}

func equalsZero[T comparable](p unsafe.Pointer) bool {
	var zero T
	return *(*T)(p) == zero
}

type zeroer interface{ IsZero() bool }

func zeroTest(t reflect.Type) test {
	switch {
	case has[zeroer](t):
		return func(p unsafe.Pointer) bool { return as[zeroer](t, p).IsZero() }
	case t.Implements(reflect.TypeFor[zeroer]()):
		// A pointer or an interface, whose method is not called on nil.
		return func(p unsafe.Pointer) bool {
			v := valueAt(t, p)
			if v.Kind() == reflect.Interface && !v.IsNil() {
				v = v.Elem()
			}
			nilable := v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer
			return nilable && v.IsNil() || v.Interface().(zeroer).IsZero()
		}
	}
	return func(p unsafe.Pointer) bool { return valueAt(t, p).IsZero() }
}
