package gomap

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/marshaler"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// On encoding/json/v2, a key may also be a float, a pointer or an interface. These are rare, so
// encoding/json converts each, in a map of one entry.

func (k *Keys) newMap() reflect.Value {
	return reflect.MakeMap(reflect.MapOf(k.typ, reflect.TypeFor[bool]()))
}

func (k *Keys) nameByJSON(key reflect.Value) (string, *fault.Error) {
	one := k.newMap()
	one.SetMapIndex(key, reflect.ValueOf(true))
	var names map[string]bool
	data, err := json.Marshal(one.Interface())
	if err == nil {
		err = json.Unmarshal(data, &names)
	}
	if failed, ok := errors.AsType[*json.MarshalerError](err); ok {
		return "", marshaler.Error("MarshalText", failed.Err)
	}
	if err != nil {
		return "", fault.New(fault.UnsupportedType, "a map key of type %v has no GCF form: %w", k.typ, err)
	}
	return slices.Collect(maps.Keys(names))[0], nil
}

func (k *Keys) parseByJSON(name string, key reflect.Value) error {
	one := reflect.New(k.newMap().Type())
	err := json.Unmarshal(append(scalar.AppendQuoted([]byte("{"), name), ":true}"...), one.Interface())
	if err == nil {
		key.Set(one.Elem().MapKeys()[0])
	}
	return err
}
