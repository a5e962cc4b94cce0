package main

import (
	"math/rand/v2"
	"reflect"
	"time"

	"example.com/m/lib"
)

var (
	words = []string{"", "a", "b", "two words", "a|b", "1", "true", "-", "é\n"}

	// choices are for the types that cannot hold just anything. They keep clear of the law's exceptions.
	choices = map[reflect.Type][]any{
		reflect.TypeFor[any]():        {"", "x", true, 0.5, []any{"y", nil}, map[string]any{"k": false}},
		reflect.TypeFor[lib.Zeroer](): {time.Time{}, time.Unix(1, 0).UTC(), (*time.Time)(nil)},
		reflect.TypeFor[lib.Time]():   {time.Unix(1e9, 5).UTC()},
		reflect.TypeFor[lib.Raw]():    {lib.Raw(`1`), lib.Raw(`"r"`), lib.Raw(`{"k":[true]}`)},
		reflect.TypeFor[lib.Number](): {lib.Number("7"), lib.Number("-0.25")},
	}
)

// filler makes random values, unexported fields included, since omitzero sees them.
type filler struct {
	*rand.Rand
	zeros float64 // the share of parts to leave zero
	left  int     // how many more parts to fill
}

func (f *filler) fill(v reflect.Value) {
	f.left--
	if f.left < 0 || v.Kind() != reflect.Struct && f.Float64() < f.zeros {
		return
	}
	t := v.Type()
	v = reflect.NewAt(t, v.Addr().UnsafePointer()).Elem()
	if all := choices[t]; all != nil {
		v.Set(reflect.ValueOf(all[f.IntN(len(all))]))
		return
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.String:
		v.SetString(words[f.IntN(len(words))])
	case v.CanInt():
		v.SetInt(f.Int64N(200) - 100)
	case v.CanUint():
		v.SetUint(f.Uint64N(200))
	case v.CanFloat():
		v.SetFloat(float64(f.IntN(200)-100) / 10)
	case v.CanComplex():
		v.SetComplex(1i)
	case kind == reflect.Func:
		v.Set(reflect.MakeFunc(t, nil))
	case kind == reflect.Chan:
		v.Set(reflect.MakeChan(t, 0))
	case kind == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		f.fill(v.Elem())
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range f.IntN(3) {
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			f.fill(key)
			f.fill(value)
			v.SetMapIndex(key, value)
		}
	case kind == reflect.Struct:
		for _, i := range f.Perm(v.NumField()) {
			if t.Field(i).Name != "_" {
				f.fill(v.Field(i))
			}
		}
	case kind == reflect.Slice:
		n := f.IntN(4)
		v.Set(reflect.MakeSlice(t, n, n))
		fallthrough
	case kind == reflect.Array:
		for i := range v.Len() {
			f.fill(v.Index(i))
		}
	}
}
