package workload

import (
	"reflect"
	"slices"
)

// Plain views the struct that p points to as an anonymous one. That has no
// generated methods, so codecs must use reflection on it.
func Plain(p any) any {
	v := reflect.ValueOf(p)
	return v.Convert(reflect.PointerTo(reflect.StructOf(slices.Collect(v.Type().Elem().Fields())))).Interface()
}
