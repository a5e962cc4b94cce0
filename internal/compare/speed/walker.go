package speed

import (
	"encoding/json"
	"reflect"

	"github.com/gcfgen/gcfgen/internal/compare/codec"
	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// A reflector is the pair of functions that a library has for any value.
type reflector struct {
	codec.Codec
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}

// A form gives the type, without generated code, that holds a workload's payloads.
type form func(workload.Workload) reflect.Type

func plainStruct(w workload.Workload) reflect.Type {
	return reflect.TypeOf(workload.Plain(w.New())).Elem()
}

func untypedMap(w workload.Workload) reflect.Type {
	if reflect.TypeOf(w.New()).Elem().Kind() == reflect.Slice {
		return reflect.TypeFor[[]map[string]any]()
	}
	return reflect.TypeFor[map[string]any]()
}

func reflecting(role func(reflector, form) contender, f form) []contender {
	walker := reflector{
		codec.GCF,
		func(v any) ([]byte, error) { return gcf.Marshal(v) },
		func(data []byte, v any) error { return gcf.Unmarshal(data, v) },
	}
	return []contender{role(walker, f), role(reflector{codec.Stdlib, json.Marshal, json.Unmarshal}, f)}
}

// marshaling gives every contender the same values: those that encoding/json decodes.
func marshaling(r reflector, f form) contender {
	return contender{r.Name, 1, codec.Stdlib, func(w workload.Workload, _ []any, documents [][]byte) operation {
		values := make([]any, len(documents))
		for i, document := range documents {
			values[i] = reflect.New(f(w)).Interface()
			if err := json.Unmarshal(document, values[i]); err != nil {
				return func(int) error { return err }
			}
		}
		return func(i int) error {
			_, err := r.marshal(values[i])
			return err
		}
	}}
}

func unmarshaling(r reflector, f form) contender {
	return contender{r.Name, 1, r.Codec, func(w workload.Workload, _ []any, documents [][]byte) operation {
		t := f(w)
		return func(i int) error { return r.unmarshal(documents[i], reflect.New(t).Interface()) }
	}}
}
