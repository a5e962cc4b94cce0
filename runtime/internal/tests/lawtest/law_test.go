package lawtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

type codec interface {
	MarshalGCF() ([]byte, error)
	AppendGCF(dst []byte) ([]byte, error)
	UnmarshalGCF(data []byte) error
}

type codecFor[T any] interface {
	*T
	codec
}

func TestLaw(t *testing.T) {
	holdLaw[Scalars](t)
	holdLaw[ScalarRows](t, table, constantColumn, absentCell, emptyArray)
	holdLaw[Order](t, section, table, inlineArray, constantColumn)
	holdLaw[Orders](t, flattened, flattenedDeeply, attachedObject, attachedTable, attachedArray, sharedSchema, constantColumn)
	holdLaw[Ledger](t, keyedTable, flattened, attachedTable, sharedSchema)
	holdLaw[Pair](t, keyedTable, section, absentCell)
	holdLaw[Points](t, inlineSchema, flattened)
	holdLaw[Nests](t, expandedArray, tableItem, keyedTable, attachedKeyed)
	holdLaw[Names](t, attachedScalar, expandedArray)
	holdLaw[Tree](t, section, table, keyedTable, attachedObject, attachedTable, attachedKeyed)
}

// holdLaw checks random values of T in each dialect, and that they reach the given layouts.
func holdLaw[T any, P codecFor[T]](t *testing.T, layouts ...layout) {
	t.Helper()
	t.Run(reflect.TypeFor[T]().Name(), func(t *testing.T) {
		forEachDialect(t, layouts, func(t *rapid.T) func(dialect) []byte {
			v := P(draw[T](t))
			asJSON, err := json.Marshal(v)
			var want T
			if err == nil {
				err = json.Unmarshal(asJSON, &want)
			}
			if err != nil {
				t.Fatal(err)
			}
			return func(d dialect) []byte {
				payload := encodeLawfully(t, v, asJSON, d)
				var got T
				if err := P(&got).UnmarshalGCF(payload); err != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("%s: UnmarshalGCF: %v\n%s\n got: %+v\nwant: %+v\nJSON: %s", d.name, err, payload, got, want, asJSON)
				}
				return payload
			}
		})
	})
}

// forEachDialect runs a property that draws a value and then checks it in every
// dialect. Each check returns the payload that it made.
func forEachDialect(t *testing.T, layouts []layout, property func(*rapid.T) func(dialect) []byte) {
	t.Helper()
	censuses := make([]*census, len(dialects))
	for i, d := range dialects {
		censuses[i] = d.census(layouts)
	}
	testenv.Check(t, func(t *rapid.T) {
		check := property(t)
		for _, c := range censuses {
			c.observe(t, check(c.dialect))
		}
	})
	for _, c := range censuses {
		c.finish(t)
	}
}

// lawful checks a payload against FromJSON's: its bytes if those are fixed, and otherwise its value.
func (d dialect) lawful(got, asJSON []byte) error {
	if !d.canonical {
		value, err := gcf.ToJSON(got)
		if err != nil {
			return err
		}
		return jsontest.Equal(value, asJSON)
	}
	want, err := gcf.FromJSON(asJSON, d.opts...)
	if err == nil && !bytes.Equal(got, want) {
		err = fmt.Errorf("want:\n%s", want)
	}
	return err
}

func encodeLawfully(t *rapid.T, v codec, asJSON []byte, d dialect) []byte {
	same := func(call string, got []byte, err error) {
		if err == nil {
			err = d.lawful(got, asJSON)
		}
		if err != nil {
			t.Fatalf("%s: %s: %v\n got:\n%s\nJSON: %s", d.name, call, err, got, asJSON)
		}
	}
	payload, err := gcf.Marshal(v, d.opts...)
	same("Marshal", payload, err)
	if d.opts == nil {
		got, err := v.MarshalGCF()
		same("MarshalGCF", got, err)
		got, err = v.AppendGCF([]byte("kept"))
		rest, kept := bytes.CutPrefix(got, []byte("kept"))
		same("AppendGCF", rest, err)
		if !kept {
			t.Fatal("AppendGCF dropped what dst held")
		}
	}
	return payload
}
