package lawtest

import (
	"encoding/json"
	"math"
	"math/big"
	"net"
	"net/netip"
	"reflect"
	"time"

	"pgregory.net/rapid"
)

// A filler draws Go values. Independent random values would almost never make a
// constant column or rows that agree on their keys, so it often repeats the
// last value of a type.
type filler struct {
	t    *rapid.T
	last map[place]reflect.Value
	long bool // the outermost lists may have enough rows for any layout
}

// A value is repeated only at the depth it was drawn for, or trees would grow without bound.
type place struct {
	typ   reflect.Type
	depth int
}

// opaque draws the types that do not allow every value of their fields. JSON
// texts are spelled as GCF gives them back, so that decoded values compare equal.
var opaque = map[reflect.Type]*rapid.Generator[any]{
	reflect.TypeFor[time.Time]():   rapid.OneOf(times, rapid.Just(time.Time{})).AsAny(),
	reflect.TypeFor[json.Number](): rapid.SampledFrom([]json.Number{"", "7", "-0.25", "9223372036854775807"}).AsAny(),
	reflect.TypeFor[json.RawMessage](): rapid.Map(
		rapid.SampledFrom([]string{`null`, `"a|b"`, `1.5`, `{}`, `{"z":1,"a":{"b":null}}`, `[{"k":1},{"k":[]}]`}),
		func(s string) any { return json.RawMessage(s) }),
	reflect.TypeFor[big.Int]():    rapid.Map(rapid.Int64Min(1), func(n int64) any { return *big.NewInt(n) }),
	reflect.TypeFor[net.IP]():     rapid.SampledFrom([]net.IP{nil, net.IPv6loopback, {192, 0, 2, 1}}).AsAny(),
	reflect.TypeFor[netip.Addr](): rapid.SampledFrom([]netip.Addr{{}, netip.IPv6Loopback(), netip.IPv4Unspecified()}).AsAny(),
}

// dynamicTypes are what interfaces hold: the walker's shortcuts, types that it
// has to examine, and types with generated code.
var dynamicTypes = []reflect.Type{
	reflect.TypeFor[string](), reflect.TypeFor[float64](), reflect.TypeFor[int](), reflect.TypeFor[int64](),
	reflect.TypeFor[bool](), reflect.TypeFor[[]any](), reflect.TypeFor[map[string]any](), reflect.TypeFor[*any](),
	reflect.TypeFor[float32](), reflect.TypeFor[[]byte](), reflect.TypeFor[time.Time](), reflect.TypeFor[Item](),
	reflect.TypeFor[*Secret](), reflect.TypeFor[Celsius](), reflect.TypeFor[Order](), reflect.TypeFor[[]*Order](),
}

func draw[T any](t *rapid.T) *T {
	v := new(T)
	f := filler{t: t, last: map[place]reflect.Value{}}
	f.fill(reflect.ValueOf(v).Elem(), 4)
	return v
}

func (f filler) oneIn(n int) bool {
	return rapid.IntRange(1, n).Draw(f.t, "chance") == n
}

// fill nests pointers, slices and maps at most depth deep.
func (f filler) fill(v reflect.Value, depth int) {
	if last, ok := f.last[place{v.Type(), depth}]; ok && f.oneIn(3) {
		v.Set(last)
		return
	}
	switch kind := v.Kind(); {
	case opaque[v.Type()] != nil:
		v.Set(reflect.ValueOf(opaque[v.Type()].Draw(f.t, "opaque")))
	case kind == reflect.Interface:
		if depth > 0 && !f.oneIn(5) {
			held := reflect.New(rapid.SampledFrom(dynamicTypes).Draw(f.t, "type")).Elem()
			f.fill(held, depth-1)
			v.Set(held)
		}
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			// An unexported embedded struct has members too.
			f.fill(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem(), depth)
		}
	case kind == reflect.Array:
		f.elements(v, depth)
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map:
		if depth > 0 && !f.oneIn(4) {
			f.reference(v, depth-1)
		}
	default:
		f.scalar(v)
	}
	// Only finished values are kept, so a value never comes to contain itself.
	f.last[place{v.Type(), depth}] = v
}

func (f filler) reference(v reflect.Value, depth int) {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem(), depth)
		return
	}
	n := rapid.SampledFrom([]int{2, 1, 3, 0}).Draw(f.t, "length")
	if f.long && depth == 3 && f.oneIn(2) {
		n += 3
	}
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		f.elements(v, depth)
		return
	}
	v.Set(reflect.MakeMap(v.Type()))
	for range n {
		value := reflect.New(v.Type().Elem()).Elem()
		f.fill(value, depth)
		key := reflect.New(v.Type().Key()).Elem()
		if key.Kind() == reflect.String {
			key.SetString(keys.Draw(f.t, "key"))
		} else {
			f.fill(key, depth)
		}
		v.SetMapIndex(key, value)
	}
}

func (f filler) elements(v reflect.Value, depth int) {
	for i := range v.Len() {
		f.fill(v.Index(i), depth)
	}
}

func (f filler) scalar(v reflect.Value) {
	switch {
	case f.oneIn(5): // The zero value, for omitempty.
	case v.CanInt():
		limit := int64(math.MaxInt64) >> (64 - v.Type().Bits())
		v.SetInt(rapid.Int64Range(-limit-1, limit).Draw(f.t, "int"))
	case v.CanUint():
		limit := uint64(math.MaxUint64) >> (64 - v.Type().Bits())
		v.SetUint(rapid.Uint64Max(min(limit, math.MaxInt64)).Draw(f.t, "uint"))
	case v.CanFloat():
		v.SetFloat(floats(v.Type().Bits()).Draw(f.t, "float"))
	case v.Kind() == reflect.Bool:
		v.SetBool(rapid.Bool().Draw(f.t, "bool"))
	default:
		v.SetString(goStrings.Draw(f.t, "string"))
	}
}
