package workload

import (
	"reflect"
	"slices"
)

// Plain views the struct or slice that p points to as a type without generated
// methods, so that codecs must use reflection on it.
func Plain(p any) any {
	// Package reflect cannot build every struct that embeds a type with methods.
	if p, ok := p.(interface{ Plain() any }); ok {
		return p.Plain()
	}
	v := reflect.ValueOf(p)
	t := v.Type().Elem()
	if t.Kind() == reflect.Slice {
		plain := reflect.New(reflect.SliceOf(t.Elem()))
		plain.Elem().Set(v.Elem())
		return plain.Interface()
	}
	return v.Convert(reflect.PointerTo(reflect.StructOf(slices.Collect(t.Fields())))).Interface()
}
