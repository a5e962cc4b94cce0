package law

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"time"
)

// A filler makes random values.
type filler struct {
	*rand.Rand
	// density is the chance that a field is set. A corpus type may have a hundred
	// optional structs, and each case has its own, so that both full and bare values occur.
	density float64
	budget  int // pointers, slices and maps that may still be made
}

var words = []string{"", "main", "main", "a|b", "x,y", " padded ", "42", "true", "-", "~", "^", "@1", "## x", "k=v", "a>b", "line\nbreak", `"q"\`, "é世界"}

// documents are values for interfaces and raw JSON, spelled as GCF gives them back.
var documents = []string{`"text"`, `7`, `0.5`, `true`, `["a","b"]`, `{"f:a":{},"f:b":{"c":null}}`, `[{"id":1},{"id":2}]`}

func pick[T any](f *filler, from []T) T { return from[f.IntN(len(from))] }

// opaque returns JSON for a type whose fields are unexported or depend on each other, or "".
func (f *filler) opaque(t reflect.Type) string {
	switch t.String() {
	case "time.Time":
		instant := time.Unix(f.Int64N(4e9), f.Int64N(1e9)).In(time.FixedZone("", 1800*(f.IntN(9)-4)))
		return fmt.Sprintf("%q", instant.Format(time.RFC3339Nano))
	case "resource.Quantity":
		return fmt.Sprintf(`"%d%s"`, f.IntN(5000), pick(f, []string{"", "m", "Mi", "G", "e3"}))
	case "intstr.IntOrString":
		return pick(f, []string{`8080`, `"8080"`, `"http"`, `"25%"`})
	case "github.RequiredReviewer":
		return fmt.Sprintf(`{"type":%q,"reviewer":{"id":%d}}`, pick(f, []string{"User", "Team"}), f.Int64())
	case "json.RawMessage", "jsontext.Value", "v1.FieldsV1", "runtime.RawExtension", "interface {}":
		return pick(f, documents)
	}
	return ""
}

func (f *filler) fill(v reflect.Value, depth int) error {
	if text := f.opaque(v.Type()); text != "" {
		return json.Unmarshal([]byte(text), v.Addr().Interface())
	}
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if !field.IsExported() && !field.Anonymous || f.Float64() > f.density {
				continue
			}
			if err := f.fill(reflect.NewAt(field.Type, value.Addr().UnsafePointer()).Elem(), depth); err != nil {
				return err
			}
		}
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map:
		f.budget--
		if depth > 0 && f.budget > 0 {
			return f.reference(v, depth-1)
		}
	case kind == reflect.String:
		v.SetString(pick(f, words))
	case kind == reflect.Bool:
		v.SetBool(f.IntN(2) == 0)
	case v.CanInt():
		v.SetInt(int64(f.Uint64()) >> f.IntN(64))
	case v.CanUint():
		v.SetUint(uint64(f.Int64()) >> f.IntN(64))
	case v.CanFloat():
		v.SetFloat(f.NormFloat64() * 100)
	}
	return nil
}

func (f *filler) reference(v reflect.Value, depth int) error {
	t := v.Type()
	switch t.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		return f.fill(v.Elem(), depth)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(t, 0, 3))
	default:
		v.Set(reflect.MakeMap(t))
	}
	for range f.IntN(4) {
		element := reflect.New(t.Elem()).Elem()
		if err := f.fill(element, depth); err != nil {
			return err
		}
		if t.Kind() == reflect.Slice {
			v.Set(reflect.Append(v, element))
			continue
		}
		key := reflect.New(t.Key()).Elem()
		if err := f.fill(key, depth); err != nil {
			return err
		}
		v.SetMapIndex(key, element)
	}
	return nil
}
