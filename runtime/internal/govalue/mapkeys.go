package govalue

import (
	"encoding"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// mapKeys converts between the keys of one type and member names.
type mapKeys struct {
	typ        reflect.Type
	marshals   bool
	unmarshals bool
}

var keysByType memory.Memo[reflect.Type, *mapKeys]

var stringKeys = &mapKeys{typ: reflect.TypeFor[string]()}

// keysOf returns the conversion for a key type.
func keysOf(t reflect.Type) *mapKeys {
	if t == stringKeys.typ {
		return stringKeys
	}
	return keysByType.Get(t, func(t reflect.Type) *mapKeys {
		return &mapKeys{
			typ: t,
			// A string is its own name even if it has a method.
			marshals:   implementsText(t) && t.Kind() != reflect.String,
			unmarshals: has[encoding.TextUnmarshaler](t),
		}
	})
}

// Add gives w the name of the key at p. If it reports false, the map's error has been written.
func (k *mapKeys) Add(w *record.Writer, p memory.Address) bool {
	var digits [20]byte
	var err *fault.Error
	switch key := reflect.NewAt(k.typ, p).Elem(); {
	case k.marshals:
		var name []byte
		name, err = marshalKey(key)
		record.AddKeyBytes(w, name)
	case key.Kind() == reflect.String:
		record.AddKey(w, key.String())
	case key.CanInt():
		record.AddKeyBytes(w, strconv.AppendInt(digits[:0], key.Int(), 10))
	case key.CanUint():
		record.AddKeyBytes(w, strconv.AppendUint(digits[:0], key.Uint(), 10))
	case tag.JSONv2:
		var name string
		name, err = k.nameByJSON(key)
		record.AddKey(w, name)
	default:
		err = k.unsupported()
	}
	if err != nil {
		record.DropKeys(w)
		record.Fail(w, err)
	}
	return err == nil
}

func marshalKey(key reflect.Value) ([]byte, *fault.Error) {
	if kind := key.Kind(); (kind == reflect.Pointer || kind == reflect.Interface) && key.IsNil() {
		return nil, nil
	}
	return textOf(key.Interface())
}

// Parse sets the zero key at p from the name of the member that was just taken. It reports false
// once r has failed.
func (k *mapKeys) Parse(r *reader.Reader, name string, p memory.Address) bool {
	if k.typ.Kind() == reflect.String && !k.unmarshals {
		*memory.As[string](p) = name
	} else if err := k.parse(name, reflect.NewAt(k.typ, p)); err != nil {
		reader.Fail(r, err)
	}
	return reader.Err(r) == nil
}

func (k *mapKeys) parse(name string, p reflect.Value) *fault.Error {
	var err error
	switch key := p.Elem(); {
	case k.unmarshals:
		if u, ok := p.Interface().(json.Unmarshaler); ok && !tag.JSONv2 {
			return methodError("UnmarshalJSON", u.UnmarshalJSON(scalar.AppendQuoted(nil, name)))
		}
		return methodError("UnmarshalText", p.Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(name)))
	case key.CanInt(), key.CanUint():
		err = setInteger(key, name)
	case tag.JSONv2:
		err = k.parseByJSON(name, key)
	default:
		return k.unsupported()
	}
	switch {
	case err == nil:
		return nil
	case p.Elem().CanInt():
		return fault.New(fault.TypeMismatch, "cannot decode the key %q into an integer of %d bits", name, k.typ.Bits())
	case p.Elem().CanUint():
		return fault.New(fault.TypeMismatch, "cannot decode the key %q into an integer of %d bits without a sign", name, k.typ.Bits())
	}
	return fault.New(fault.TypeMismatch, "cannot decode the key %q into %v", name, k.typ)
}

func (k *mapKeys) unsupported() *fault.Error {
	return fault.New(fault.UnsupportedType, "a map key of type %v has no GCF form; use a string, an integer, or a type with MarshalText and UnmarshalText", k.typ)
}

// On encoding/json/v2, a key may also be a float, a pointer or an interface. These are rare, so
// encoding/json converts each, in a map of one entry.

func (k *mapKeys) mapType() reflect.Type { return reflect.MapOf(k.typ, reflect.TypeFor[bool]()) }

func (k *mapKeys) nameByJSON(key reflect.Value) (string, *fault.Error) {
	one := reflect.MakeMap(k.mapType())
	one.SetMapIndex(key, reflect.ValueOf(true))
	var names map[string]bool
	data, err := json.Marshal(one.Interface())
	if err == nil {
		err = json.Unmarshal(data, &names)
	}
	if failed, ok := errors.AsType[*json.MarshalerError](err); ok {
		return "", methodError("MarshalText", failed.Err)
	}
	if err != nil {
		return "", fault.New(fault.UnsupportedType, "a map key of type %v has no GCF form: %w", k.typ, err)
	}
	return slices.Collect(maps.Keys(names))[0], nil
}

func (k *mapKeys) parseByJSON(name string, key reflect.Value) error {
	one := reflect.New(k.mapType())
	err := json.Unmarshal(append(scalar.AppendQuoted([]byte("{"), name), ":true}"...), one.Interface())
	if err == nil {
		key.Set(one.Elem().MapKeys()[0])
	}
	return err
}
