package lawtest

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func TestWalkerAndGeneratedCodeHoldTheLaw(t *testing.T) {
	holdLawBothWays[Embedding, embeddingSheet](t, absentCell, flattened)
	holdLawBothWays[Borrowed, borrowedSheet](t, attachedTable)
	holdLawBothWays[Keys, keysSheet](t, attachedKeyed)
	holdLawBothWays[Raw, rawSheet](t, attachedArray)
	holdLawBothWays[Omitted, omittedSheet](t, absentCell)
	holdLawBothWays[Quoted, quotedSheet](t, constantColumn)
	holdLawBothWays[Dynamic, dynamicSheet](t, attachedTable, expandedArray)
	holdLawBothWays[Custom, customSheet](t, flattened, attachedKeyed)
	holdLawBothWays[Newer, newerSheet](t)
	holdLawBothWays[Twinned, twinnedSheet](t)
	holdLawBothWays[Retagged, retaggedSheet](t)
	holdLawBothWays[Wide, wideSheet](t, absentCell, constantColumn, flattened)
}

// as views a value through another type with the same fields.
func as[P any](v any) P {
	return reflect.ValueOf(v).Convert(reflect.TypeFor[P]()).Interface().(P)
}

// holdLawBothWays checks random values of Sheet[T], which the walker handles, and the same values
// as a G, which has generated code. Each is decoded into a zero value and into another random one.
func holdLawBothWays[T, G any, P codecFor[G]](t *testing.T, layouts ...layout) {
	t.Helper()
	t.Run(reflect.TypeFor[T]().Name(), func(t *testing.T) {
		t.Parallel()
		forEachDialect(t, append(layouts, section, table, keyedTable), func(t *rapid.T) func(dialect) []byte {
			v := draw[Sheet[T]](t)
			asJSON, earlier := marshalJSON(t, v), marshalJSON(t, &Sheet[T]{One: *draw[T](t)})
			return func(d dialect) []byte {
				payload := encodeLawfully(t, as[P](v), asJSON, d)
				got, err := gcf.Marshal(v, d.opts...)
				if err := errors.Join(err, d.lawful(got, asJSON)); err != nil {
					t.Fatalf("%s: walker: %v\n got:\n%s", d.name, err, got)
				}
				for _, before := range [][]byte{[]byte("{}"), earlier} {
					want, walked, generated := prefill[T](t, before), prefill[T](t, before), prefill[T](t, before)
					if err := json.Unmarshal(asJSON, want); err != nil {
						t.Fatal(err)
					}
					check := func(name string, got *Sheet[T], err error) {
						visit(reflect.ValueOf(got), widenIntegers)
						if err != nil || !reflect.DeepEqual(got, want) {
							t.Fatalf("%s: %s: %v\n%s\nbefore: %s\n got: %s\nwant: %s", d.name, name, err, payload, before, marshalJSON(t, got), marshalJSON(t, want))
						}
					}
					check("walker", walked, gcf.Unmarshal(payload, walked))
					check("UnmarshalGCF", generated, as[P](generated).UnmarshalGCF(payload))
				}
				return payload
			}
		})
	})
}

func marshalJSON(t *rapid.T, v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// prefill leaves the elements of slices zero, since only encoding/json would merge into them.
func prefill[T any](t *rapid.T, asJSON []byte) *Sheet[T] {
	v := new(Sheet[T])
	if err := json.Unmarshal(asJSON, v); err != nil {
		t.Fatal(err)
	}
	visit(reflect.ValueOf(v), func(v reflect.Value) {
		if v.Kind() == reflect.Slice && v.Type() != reflect.TypeFor[json.RawMessage]() {
			v.Clear()
		}
	})
	return v
}

// widenIntegers makes an int64 in an interface the float64 that encoding/json puts there.
func widenIntegers(v reflect.Value) {
	if v.Kind() == reflect.Interface && v.Elem().Kind() == reflect.Int64 {
		v.Set(reflect.ValueOf(float64(v.Elem().Int())))
	}
}

// visit calls change on v and on each exported value that it reaches.
func visit(v reflect.Value, change func(reflect.Value)) {
	switch change(v); v.Kind() {
	case reflect.Pointer, reflect.Interface:
		visit(v.Elem(), change)
	case reflect.Struct:
		for f, field := range v.Fields() {
			if f.IsExported() {
				visit(field, change)
			}
		}
	case reflect.Slice, reflect.Array:
		for _, element := range v.Seq2() {
			visit(element, change)
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			settable := reflect.New(value.Type()).Elem()
			settable.Set(value)
			visit(settable, change)
			v.SetMapIndex(key, settable)
		}
	}
}
