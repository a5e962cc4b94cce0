package govalue

import (
	"cmp"
	"encoding"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// keyName returns the name of a map's key, which is valid until w is reset. If it reports false, the map's
// error has been written.
func keyName(w *record.Writer, key reflect.Value) (string, bool) {
	var digits [20]byte
	var name []byte
	var err *fault.Error
	switch {
	case key.Kind() == reflect.String: // its own name, even if it has a method
		return key.String(), true
	case implementsText(key.Type()):
		if !leadsOn(key) || !key.IsNil() {
			name, err = textOf(key.Interface())
		}
	case key.CanInt(), key.CanUint():
		name, err = appendQuoted(digits[:0], key)
	case tag.JSONv2:
		name, err = nameByJSON(key)
	default:
		err = unfitKey(key)
	}
	if err != nil {
		record.Fail(w, err)
	}
	return memory.String(record.Copy(w, name)), err == nil
}

// parseKey sets the zero key that p points to from the name of the member that was just taken. It reports
// false once r has failed.
func parseKey(r *reader.Reader, name string, p any) bool {
	switch key := p.(type) {
	case *string:
		*key = name
	case encoding.TextUnmarshaler:
		if u, ok := p.(json.Unmarshaler); ok && !tag.JSONv2 {
			check(r, "UnmarshalJSON", u.UnmarshalJSON(scalar.AppendQuoted(nil, name)))
		} else {
			check(r, "UnmarshalText", key.UnmarshalText([]byte(name)))
		}
	default:
		setKey(r, reflect.ValueOf(p).Elem(), name)
	}
	return reader.Err(r) == nil
}

// setKey is for a key without methods.
func setKey(r *reader.Reader, key reflect.Value, name string) {
	switch {
	case key.Kind() == reflect.String:
		key.SetString(name)
	case key.CanInt(), key.CanUint():
		if !setNumber(key, name) {
			reader.Fail(r, fault.New(fault.TypeMismatch, "cannot decode the key %q into an integer of %d bits (%v)", name, key.Type().Bits(), key.Kind()))
		}
	case tag.JSONv2:
		setByJSON(r, key, name)
	default:
		reader.Fail(r, unfitKey(key))
	}
}

func unfitKey(key reflect.Value) *fault.Error {
	return unfit("a map key of type %v has no GCF form; use a string, an integer, or a type with MarshalText and UnmarshalText", key.Type())
}

// On encoding/json/v2, a key may also be a float, a pointer or an interface. These are rare, so
// encoding/json converts each, in a map of one entry.

func nameByJSON(key reflect.Value) ([]byte, *fault.Error) {
	one := reflect.MakeMap(reflect.MapOf(key.Type(), reflect.TypeFor[bool]()))
	one.SetMapIndex(key, reflect.ValueOf(true))
	var named map[string]bool
	data, err := json.Marshal(one.Interface())
	if err = cmp.Or(err, json.Unmarshal(data, &named)); err != nil {
		return nil, unfit("a map key of type %v has no GCF form: %w", key.Type(), err)
	}
	return []byte(slices.Collect(maps.Keys(named))[0]), nil
}

func setByJSON(r *reader.Reader, key reflect.Value, name string) {
	one := reflect.New(reflect.MapOf(key.Type(), reflect.TypeFor[bool]()))
	if json.Unmarshal(objectOf(name, []byte("true")), one.Interface()) == nil {
		key.Set(one.Elem().MapKeys()[0])
	} else {
		reader.Fail(r, fault.New(fault.TypeMismatch, "cannot decode the key %q into %v", name, key.Type()))
	}
}
